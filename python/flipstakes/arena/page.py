"""The page of a match: its standings, a plot of the estimate over the games, and some games."""

import math
from typing import Any, NamedTuple

from flipstakes._support.pages import render
from flipstakes._support.wording import N_, _, folded
from flipstakes.arena import summary
from flipstakes.arena.figures import Figures, Snapshot
from flipstakes.arena.stats.elo import elo_error, elo_of

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 620, 12, 280


class _Point(NamedTuple):
    games: int
    value: float
    error: float


def render_page(standings: Figures, history: list[Snapshot], lang: str) -> str:
    names = [player.name for player in standings.players]
    plot = None
    if len(names) == 2:
        elos = [_Point(n, elo_of(first[0]), elo_error(*first)) for n, (first, second) in history]
        plot = _plot(_("Elo of {name}", name=names[0]), [(names[0], elos)], even=0)
    if plot is None:
        shares = [
            (name, [_Point(n, 100 * each[i][0], 100 * each[i][1]) for n, each in history])
            for i, name in enumerate(names)
        ]
        seats = 2 if standings.cross_table else len(names)
        plot = _plot(_("Share of the wins, in percent"), shares, even=100 / seats, limits=(0, 100))
    pairings = []
    if standings._shown:
        from flipstakes.arena import page_games

        pairings = page_games.pairings(names, standings._shown)
    return render(
        "match.html",
        lang=lang,
        title=folded(N_("{one} vs {other}"), ("one", "other"), names),
        games=standings.games,
        players=summary.player_rows(standings),
        cross=summary.cross_rows(standings),
        figures=summary.figures(standings),
        notes=summary.notes(standings),
        plot=plot,
        pairings=pairings,
        shown=len(standings._shown),
    )


def _plot(
    title: str,
    lines: list[tuple[str, list[_Point]]],
    even: float,
    limits: tuple[float, float] = (-math.inf, math.inf),
) -> dict[str, Any] | None:
    lines = [(name, [p for p in points if math.isfinite(p.value)]) for name, points in lines]
    if not all(points for name, points in lines):
        return None
    games = max(points[-1].games for name, points in lines)
    # The first estimates swing wildly; scaled to hold them, the plot would show nothing else.
    settled = [p for name, points in lines for p in points[len(points) // 8 :]]
    reach = [p.value + side * p.error for p in settled if p.error < math.inf for side in (-1, 1)]
    values = [even - 1, even + 1, *reach, *(p.value for p in settled)]
    levels = _ticks(max(min(values), limits[0]), min(max(values), limits[1]))
    low, high = levels[0], levels[-1]

    def x(played: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * played / games, 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low), 1)

    def path(points: list[_Point], side: int) -> str:
        return " ".join(f"{x(p.games)},{y(p.value + (side and side * p.error))}" for p in points)

    def band(points: list[_Point]) -> str:
        known = [p for p in points if p.error < math.inf]
        return f"{path(known, 1)} {path(known[::-1], -1)}"

    return {
        "title": title,
        "box": {"left": _LEFT, "right": _RIGHT, "top": _TOP, "bottom": _BOTTOM},
        "levels": [(y(level), f"{level:g}") for level in levels],
        "marks": [(x(n), f"{n:,.0f}") for n in _ticks(0, games) if n <= games and n == int(n)],
        "even": y(even),
        "lines": [{"name": name, "path": path(ps, 0), "band": band(ps)} for name, ps in lines],
    }


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers that span the range."""
    unit = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(unit * size for size in (1, 2, 5, 10) if (high - low) / (unit * size) <= 6.001)
    return [step * index for index in range(math.floor(low / step), math.ceil(high / step) + 1)]
