"""The games on the page of a match of Othello. Its script is told which discs each move turns."""

from collections import defaultdict
from typing import Any

from flipstakes._support.wording import _
from flipstakes.arena.figures import ShownGame
from flipstakes.othello import Color
from flipstakes.othello._internal import parse_transcript

_FIRST_LETTER = ord("?")
"""A square is this letter and its number, which keeps thousands of games small."""


def pairings(names: list[str], games: list[ShownGame]) -> list[dict[str, Any]]:
    by_players = defaultdict(list)
    for game in games:
        try:
            by_players[tuple(sorted(game.seats))].append(_game(names, game))
        except ValueError:  # A stored game that does not replay still counts in the standings.
            continue
    return [
        {"title": _("{one} vs {other}", one=names[one], other=names[other]), "games": shown}
        for (one, other), shown in sorted(by_players.items())
    ]


def _game(names: list[str], shown: ShownGame) -> dict[str, Any]:
    game = parse_transcript(shown.line)
    steps = [
        "".join(chr(_FIRST_LETTER + square) for square in (move, *flips)) if flips else ""
        for board, move in zip(game.boards(), game.moves, strict=False)
        for flips in [board.flips(move)]
    ]
    players = [names[player] for player in shown.seats]
    result = "{} - {}".format(*game.board.discs())
    if shown.offender is not None:
        result = _("{name} forfeits", name=players[shown.offender])
    return {
        "title": _("Game {number:,}: {result}", number=shown.number + 1, result=result),
        "names": players,
        "start": game.start.to_text(),
        "sides": "XO" if game.start.turn is Color.BLACK else "OX",
        "steps": " ".join(steps),
    }
