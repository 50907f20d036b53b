"""The names that players give to openings."""

from functools import cache
from itertools import islice
from pathlib import Path

from flipstakes._core.othello import Board
from flipstakes.othello._game import Game

# No named line is longer, passes included.
_LONGEST = 24


def opening_name(position: Board | Game) -> str | None:
    """The name of a position, however it was reached or turned, or None if it has none.

    A game gets the name of the last named position that it went through.
    """
    if isinstance(position, Game):
        names = map(opening_name, reversed(list(islice(position.boards(), _LONGEST + 1))))
        return next(filter(None, names), None)
    if not isinstance(position, Board):
        raise TypeError(f"position must be a Board or a Game, not {type(position).__name__}")
    return _names().get(position.canonical())


@cache
def _names() -> dict[Board, str]:
    lines = Path(__file__).with_name("opening-names.txt").read_text("ascii").splitlines()
    rows = (line.split(" ", 1) for line in lines)
    return {Board.from_moves(moves).canonical(): name for moves, name in rows}
