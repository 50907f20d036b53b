"""Puts standings into words and tables, for the terminal and the page alike."""

import math
from collections.abc import Callable

from flipstakes._support.text import counted, html_table, printable, shorten, table
from flipstakes.arena.figures import Figures, PlayerStanding, SprtStatus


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
    columns: dict[str, Callable[[PlayerStanding], str]] = {
        "Player": lambda p: p.name,
        "Wins": lambda p: str(p.wins),
        "Draws": lambda p: str(p.draws),
        "Losses": lambda p: str(p.losses),
        "Share": _share,
        standings.score_label: lambda p: "-" if p.mean_score is None else f"{p.mean_score:+.1f}",
    }
    if standings.players[0].rating is not None:
        columns["Elo"] = _rating
    if any(player.seconds_per_move is not None for player in standings.players):
        columns["Time/move"] = lambda p: _duration(p.seconds_per_move)
    if standings.forfeits:
        columns["Forfeits"] = lambda p: str(sum(p.faults.values()))
    players = [standings.players[index] for index in _ranking(standings)]
    return [list(columns), *([cell(player) for cell in columns.values()] for player in players)]


def cross_rows(standings: Figures) -> list[list[str]]:
    if standings.cross_table is None or len(standings.players) == 2:
        return []
    order = _ranking(standings)
    rows = [["Wins-draws-losses against", *(str(rank) for rank in range(1, len(order) + 1))]]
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
        elo = f"no estimate: {standings.players[standings.elo < 0].name} won every pair"
    elif standings.elo_error == math.inf:
        elo = f"{standings.elo:+.1f}, with no error estimate: every pair scored the same"
    else:
        elo = f"{_with_error(standings.elo, standings.elo_error)} (95%)"
        elo += f" for {standings.players[0].name}"
    forfeited = f"{standings.forfeited_rounds:,} of {counted(sum(standings.pentanomial), 'pair')}"
    forfeited += " had a forfeit"
    lines = [("Elo", f"{elo}; {forfeited}" if standings.forfeited_rounds else elo)]
    if standings.normalized_elo_error != math.inf:
        lines.append(
            ("nElo", _with_error(standings.normalized_elo, standings.normalized_elo_error))
        )
    counts = ", ".join(map(str, standings.pentanomial))
    lines += [("LOS", f"{standings.los:.1%}"), ("Pairs", f"{counts} scored 0, 0.5, 1, 1.5, 2")]
    if standings.sprt:
        lines.append(("SPRT", _sprt(standings.sprt, standings.repeats, forfeited)))
    return lines


def unfinished_round(standings: Figures, games: int) -> str:
    """What is amiss if the match ends after so many games, or nothing."""
    size, noun = (2, "pair") if standings.cross_table else (len(standings.players), "round")
    if not (spare := games % size):
        return ""
    return (
        f"the last {noun} has only {spare} of its {size} games, and is left out of the estimates; "
        f"{counted(games - spare + size, 'game')} would complete it"
    )


def notes(standings: Figures) -> list[str]:
    lines = []
    if not standings._is_pooled and (amiss := unfinished_round(standings, standings.games)):
        lines.append(f"{amiss.capitalize()}.")
    if standings.repeats:
        rounds = counted(standings.repeats, "pair" if standings.cross_table else "round")
        lines.append(f"Left out of the estimates: {rounds} that repeated earlier moves exactly.")
    times = {player.name: _duration(player.seconds_per_move) for player in standings.players}
    for slow, quick in standings.unequal_times:
        lines.append(
            f"Warning: equal limits gave unequal times: {slow} took {times[slow]} a move, "
            f"and {quick} {times[quick]}."
        )
    faults = {player.name: player.faults for player in standings.players}
    for first in standings.forfeits:
        games = counted(faults[first.player].get(first.reason, 1), "game")
        lines.append(
            f"{first.player} forfeited {games} ({first.reason}); "
            f"in game {first.number + 1} it {first.detail}"
        )
    return lines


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
        return f"{player.rating:+z.1f} (anchor)"
    if math.isinf(low) != math.isinf(high):
        return f"≥ {low:+.1f}" if math.isinf(high) else f"≤ {high:+.1f}"
    if math.isinf(low):
        return "unknown"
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
    if sprt.result != "inconclusive":
        verdict = f"{sprt.result} accepted"
        if sprt.decided_by_forfeits:
            verdict += f", but forfeits decided it ({forfeited})"
    else:
        verdict = "inconclusive" + (", as the games began to repeat" if repeats else "")
    return (
        f"{verdict}: LLR {sprt.llr:.2f} ({sprt.lower:.2f}, {sprt.upper:.2f}) "
        f"for {sprt.model} Elo [{sprt.elo0:g}, {sprt.elo1:g}]"
    )
