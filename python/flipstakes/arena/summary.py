"""Puts standings into words and tables, for the terminal and the page alike."""

import math
from collections.abc import Callable

from flipstakes._support.text import counted, html_table, printable, shorten, table
from flipstakes._support.wording import (
    Phrase,
    _,
    joined,
    ngettext,
    pgettext,
    sentence,
    untranslated,
)
from flipstakes.arena.figures import Figures, PlayerStanding, SprtStatus

# By the names that result files store.
_SCORE_LABELS = {"Discs": _("Discs"), "Money": _("Money")}
_REASONS = {
    "crash": pgettext("forfeit", "crash"),
    "hang": pgettext("forfeit", "hang"),
    "time": pgettext("forfeit", "time"),
    "flood": pgettext("forfeit", "flood"),
    "illegal": pgettext("forfeit", "illegal"),
    "protocol": pgettext("forfeit", "protocol"),
    "resigned": pgettext("forfeit", "resigned"),
}
_MODELS = {"normalized": _("normalized Elo"), "logistic": _("logistic Elo")}


def as_text(standings: Figures) -> str:
    blocks = [counted(standings.games, "game"), table(player_rows(standings))]
    if rows := cross_rows(standings):
        blocks.append(table(rows))
    if lines := figures(standings):
        blocks.append("\n".join(f"{label:<8}{printable(text)}" for label, text in lines))
    if lines_of_notes := notes(standings):
        blocks.append("\n".join(map(printable, lines_of_notes)))
    return "\n\n".join(blocks)


def as_html(standings: Figures) -> str:
    """For a notebook."""
    lines = [*figures(standings), *(("Note", note) for note in notes(standings))]
    players = html_table(player_rows(standings), counted(standings.games, "game"))
    return players + "".join(html_table(rows) for rows in (cross_rows(standings), lines) if rows)


def one_line(standings: Figures) -> str:
    """The state of a running match."""
    if standings.elo is None:
        return ", ".join(
            f"{shorten(each.name, 20)} {'-' if each.share is None else f'{each.share:.1%}'}"
            for each in standings.players
        )
    first = standings.players[0]
    line = f"+{first.wins} ={first.draws} -{first.losses}"
    if math.isfinite(standings.elo):
        line += f"  Elo {_with_error(standings.elo, standings.elo_error)}"
    return line + (f"  LLR {standings.sprt.llr:.2f}" if standings.sprt else "")


def player_rows(standings: Figures) -> list[list[str]]:
    """The header, then the players: two in the order given, more from the best down."""
    label = _SCORE_LABELS.get(standings.score_label, standings.score_label)
    columns: dict[str, Callable[[PlayerStanding], str]] = {
        _("Player"): lambda p: p.name,
        _("Wins"): lambda p: str(p.wins),
        _("Draws"): lambda p: str(p.draws),
        _("Losses"): lambda p: str(p.losses),
        pgettext("of the wins", "Share"): _share,
        label: lambda p: "-" if p.mean_score is None else f"{p.mean_score:+.1f}",
    }
    if standings.players[0].rating is not None:
        columns["Elo"] = _rating
    if any(player.seconds_per_move is not None for player in standings.players):
        columns[_("Time/move")] = lambda p: _duration(p.seconds_per_move)
    if standings.forfeits:
        columns[_("Forfeits")] = lambda p: str(sum(p.faults.values()))
    players = [standings.players[index] for index in _ranking(standings)]
    return [list(columns), *([cell(player) for cell in columns.values()] for player in players)]


def cross_rows(standings: Figures) -> list[list[str]]:
    if standings.cross_table is None or len(standings.players) == 2:
        return []
    order = _ranking(standings)
    rows: list[list[str]] = [
        [_("Wins-draws-losses against"), *(str(rank) for rank in range(1, len(order) + 1))]
    ]
    for rank, row in enumerate(order, 1):
        cells = [standings.cross_table[row][column] for column in order]
        results = ["-".join(map(str, cell)) if cell else "" for cell in cells]
        rows.append([f"{rank}. {standings.players[row].name}", *results])
    return rows


def figures(standings: Figures) -> list[tuple[str, str]]:
    """The labelled figures of a match between two players."""
    if standings.elo is None or standings.pentanomial is None:
        return []
    if math.isinf(standings.elo):
        elo = _(
            "no estimate: {name} won every pair", name=standings.players[standings.elo < 0].name
        )
    elif standings.elo_error == math.inf:
        elo = _("{elo:+.1f}, with no error estimate: every pair scored the same", elo=standings.elo)
    else:
        estimate = _with_error(standings.elo, standings.elo_error)
        elo = _("{elo} (95%) for {name}", elo=estimate, name=standings.players[0].name)
    forfeited = _(
        "{some:,} of {pairs} had a forfeit",
        some=standings.forfeited_rounds,
        pairs=_rounds(sum(standings.pentanomial), are_pairs=True),
    )
    lines: list[tuple[str, str]] = [
        ("Elo", joined([elo, forfeited], "; ") if standings.forfeited_rounds else elo)
    ]
    if standings.normalized_elo_error != math.inf:
        lines.append(
            ("nElo", _with_error(standings.normalized_elo, standings.normalized_elo_error))
        )
    counts = _(
        "{counts} scored 0, 0.5, 1, 1.5, 2", counts=", ".join(map(str, standings.pentanomial))
    )
    lines += [("LOS", f"{standings.los:.1%}"), (pgettext("of games", "Pairs"), counts)]
    if standings.sprt:
        lines.append(("SPRT", _sprt(standings.sprt, standings.repeats, forfeited)))
    return lines


def unfinished_round(standings: Figures, games: int) -> str:
    """What is amiss if the match ends after so many games, or nothing."""
    size = 2 if standings.cross_table else len(standings.players)
    if not (spare := games % size):
        return _uneven_field(standings, games)
    return _(
        "{last} has only {spare} of its {size} games, and is left out of the estimates; "
        "{games} would complete it",
        last=_("the last pair") if standings.cross_table else _("the last round"),
        spare=spare,
        size=size,
        games=_games(games - spare + size),
    )


def _uneven_field(standings: Figures, games: int) -> str:
    whole = sum(cell is not None for row in standings.cross_table or () for cell in row)
    if not whole or not games % whole or standings.sprt:
        return ""
    enough = _games(games - games % whole + whole)
    if games < whole:
        return _("there are no ratings until every pairing has played, after {games}", games=enough)
    return _(
        "some pairings play more games than others; {games} would make them even", games=enough
    )


def notes(standings: Figures) -> list[str]:
    lines: list[str] = []
    if not standings._is_pooled and (amiss := unfinished_round(standings, standings.games)):
        lines.append(sentence(amiss))
    intervals = [player.rating_interval or (0, 0) for player in standings.players]
    if any(math.isinf(low) != math.isinf(high) for low, high in intervals):
        lines.append(_("A rating after ≥ or ≤ is only a bound, as one side won every game."))
    if standings.repeats:
        rounds = _rounds(standings.repeats, are_pairs=bool(standings.cross_table))
        lines.append(
            _(
                "Left out of the estimates: {rounds} that repeated earlier moves exactly.",
                rounds=rounds,
            )
        )
    times = {player.name: _duration(player.seconds_per_move) for player in standings.players}
    for slow, quick in standings.unequal_times:
        lines.append(
            _(
                "Warning: equal limits gave unequal times: {slow} took {longer} a move, "
                "and {quick} {shorter}.",
                slow=slow,
                longer=times[slow],
                quick=quick,
                shorter=times[quick],
            )
        )
    faults = {player.name: player.faults for player in standings.players}
    for first in standings.forfeits:
        lines.append(
            _(
                "{name} forfeited {games} ({reason}); in game {number} it {detail}",
                name=first.player,
                games=_games(faults[first.player].get(first.reason, 1)),
                reason=_REASONS.get(first.reason, first.reason),
                number=first.number + 1,
                detail=untranslated(first.detail),
            )
        )
    return lines


def _games(count: int) -> Phrase:
    return ngettext("{count:,} game", "{count:,} games", count)


def _rounds(count: int, are_pairs: bool) -> Phrase:
    if are_pairs:
        return ngettext("{count:,} pair", "{count:,} pairs", count)
    return ngettext("{count:,} round", "{count:,} rounds", count)


def _ranking(standings: Figures) -> list[int]:
    players = standings.players
    order = list(range(len(players)))
    if len(order) > 2 or standings._is_pooled:
        order.sort(key=lambda index: (-(players[index].rating or 0), -(players[index].share or 0)))
    return order


def _share(player: PlayerStanding) -> str:
    if player.share is None or player.share_error is None:
        return "-"
    error = f" ± {100 * player.share_error:.1f}" if math.isfinite(player.share_error) else ""
    return f"{player.share:.1%}{error}"


def _rating(player: PlayerStanding) -> str:
    low, high = player.rating_interval or (-math.inf, math.inf)
    if low == high:
        return _("{elo:+z.1f} (anchor)", elo=player.rating)
    if math.isinf(low) != math.isinf(high):
        return f"≥ {low:+.1f}" if math.isinf(high) else f"≤ {high:+.1f}"
    if math.isinf(low):
        return _("unknown")
    return _with_error(player.rating, player.rating_error)


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{1 if seconds >= 0.01 else 3}f} ms"


def _with_error(value: float | None, error: float | None) -> str:
    return f"{value:+.1f}" + ("" if error == math.inf else f" ± {error:.1f}")


def _sprt(sprt: SprtStatus, repeats: int, forfeited: str) -> str:
    if sprt.result == "inconclusive":
        verdict = _("inconclusive, as the games began to repeat") if repeats else _("inconclusive")
    elif sprt.decided_by_forfeits:
        verdict = _(
            "{hypothesis} accepted, but forfeits decided it ({forfeited})",
            hypothesis=sprt.result,
            forfeited=forfeited,
        )
    else:
        verdict = _("{hypothesis} accepted", hypothesis=sprt.result)
    llr = f"{sprt.llr:.2f} ({sprt.lower:.2f}, {sprt.upper:.2f})"
    bounds = f"[{sprt.elo0:g}, {sprt.elo1:g}]"
    return _(
        "{verdict}: LLR {llr} for {model} {bounds}",
        verdict=verdict,
        llr=llr,
        model=_MODELS[sprt.model],
        bounds=bounds,
    )
