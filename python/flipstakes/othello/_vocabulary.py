"""Moves, colours, and the errors about moves."""

from __future__ import annotations

import enum
import operator
from typing import Final, SupportsIndex

from flipstakes._core.othello import parse_moves
from flipstakes._support.arguments import shown, wrong_type

NAMES: Final = (*(column + row for row in "12345678" for column in "abcdefgh"), "pass")


class InvalidMoveError(ValueError):
    """The value names no move at all, such as ``"z9"``."""

    __module__ = "flipstakes.othello"


class IllegalMoveError(ValueError):
    """The move exists, but the rules forbid it in this position."""

    __module__ = "flipstakes.othello"


class Color(enum.Enum):
    """A side. Black moves first."""

    __module__ = "flipstakes.othello"

    BLACK = "black"
    WHITE = "white"

    @property
    def opponent(self) -> Color:
        """The other side."""
        return Color.WHITE if self is Color.BLACK else Color.BLACK

    def __str__(self) -> str:
        return self.name.title()

    def __repr__(self) -> str:
        return f"Color.{self.name}"


class Move(int):
    """A square, from 0 (a1) to 63 (h8), or 64 for a pass: `Move("f5") == Move(37) == 37`.

    `move` is a name or a number, and anything that is no move raises `InvalidMoveError`. A move
    prints as its name, and is always true, even a1.
    """

    __module__ = "flipstakes.othello"
    __slots__ = ()

    def __new__(cls, move: SupportsIndex | str) -> Move:
        if isinstance(move, str):
            codes = parse_moves(move)
            if len(codes) != 1:
                raise InvalidMoveError(f"{move[:20]!r} is not one move")
            return MOVES[codes[0]]
        if isinstance(move, bool) or not hasattr(move, "__index__"):
            raise wrong_type("a move", "a Move, an int or a name such as 'f5'", move)
        code = operator.index(move)
        if not 0 <= code < len(MOVES):
            raise InvalidMoveError(
                f"{shown(code)} is not a move: squares are 0 to 63, and PASS is 64"
            )
        return MOVES[code]

    def __str__(self) -> str:
        return NAMES[self]

    def __repr__(self) -> str:
        return f"Move({NAMES[self]!r})"

    def __format__(self, spec: str) -> str:
        is_numeric = spec.endswith(tuple("bdoxX"))
        return format(int(self) if is_numeric else str(self), spec)

    def __bool__(self) -> bool:
        return True


MOVES: Final[tuple[Move, ...]] = tuple(int.__new__(Move, code) for code in range(len(NAMES)))
PASS: Final = MOVES[64]
