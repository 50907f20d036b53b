"""The game that Egaroucid saves, once its JSON is parsed: an object for each number of discs."""

from typing import Any

from flipstakes._core.othello import Board
from flipstakes.othello._formats.records import Field
from flipstakes.othello._vocabulary import Color

_HALF_TURN = 3  # it counts squares from h8


def is_game(record: dict[str, Any]) -> bool:
    return any(
        key.isdecimal() and isinstance(step, dict) and "board_player" in step
        for key, step in record.items()
    )


def fields_of(record: dict[str, Any]) -> list[Field]:
    steps = [record[key] for key in map(str, range(65)) if key in record]
    try:
        moves = [63 - step["policy"] for step in steps[1:]]
        start, end = (_board(step).to_text() for step in (steps[0], steps[-1]))
    except (TypeError, LookupError, OverflowError):
        raise ValueError("it is Egaroucid's game, but a position lacks its board or move") from None
    said = [(key, value) for key, value in record.items() if not key.isdecimal() and value != -1]
    return [("moves", moves), ("start", start), ("final board", end), *said]


def _board(step: dict[str, Any]) -> Board:
    own, other = step["board_player"], step["board_opponent"]
    board = Board(other, own, Color.WHITE) if step["player"] else Board(own, other, Color.BLACK)
    return board.transformed(_HALF_TURN)
