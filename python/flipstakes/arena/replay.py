"""Finds who made each move of a stored game, which version 1 of the result file does not say."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flipstakes._matchfile import ROLL, GameRecord, Setup


def mover_finder(setup: Setup) -> Callable[[GameRecord], str]:
    """The result gives a record's `movers`. Both may raise `ValueError` or `TypeError`."""
    if setup.game == "othello":
        return _othello
    from flipstakes.longshot import Edition

    edition = Edition.from_toml(setup.settings.get("edition", ""))
    return partial(_longshot, edition=edition, cards=setup.settings.get("cards"))


def _othello(record: GameRecord) -> str:
    from flipstakes.othello import PASS, Color
    from flipstakes.othello._internal import parse_transcript

    game = parse_transcript(f"{record.opening} {record.moves}")
    sides = "01" if game.start.turn == Color.BLACK else "10"
    movers = [sides[at % 2] for at, move in enumerate(game.moves) if move != PASS]
    return "".join(movers[len(movers) - len(record.times_us) :])


def _longshot(record: GameRecord, **components: Any) -> str:
    from flipstakes.longshot import Game

    game = Game(len(record.seats), seed=int(record.opening), **components)
    movers = []
    for step in filter(None, record.moves.split("; ")):
        movers.append(ROLL if game.needs_roll() else str(game.player))
        game.apply(step)
    return "".join(movers)
