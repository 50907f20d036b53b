"""The bytes of WTHOR files."""

import struct
from datetime import date

# The file's date, games, names, year, board size, whether it holds puzzles, solving depth.
HEADER = struct.Struct("<4sIHHBBBx")
# Event, Black, White, Black's discs as played and under perfect play, moves.
RECORD = struct.Struct("<HHHBB60s")

CENTURIES = (b"\x13", b"\x14", b"\x15")  # the first byte; no text begins with these
SOLVED_DEPTH = 24
OLD_DEPTH = 22
"""What a depth of 0 means."""
UNSOLVED_DEPTH = 1
"""With one empty square, perfect play is what was played: this depth claims nothing."""

OFF_BOARD = 0xFF
SQUARE_OF_CODE = bytes(
    8 * (row - 1) + column - 1 if 1 <= row <= 8 and 1 <= column <= 8 else OFF_BOARD
    for row, column in (divmod(code, 10) for code in range(256))
)


def code_of(square: int) -> int:
    return 10 * (square // 8 + 1) + square % 8 + 1


def header(*, games: int = 0, names: int = 0, year: int = 0, depth: int = 0) -> bytes:
    today = date.today()
    made = bytes([*divmod(today.year, 100), today.month, today.day])
    return HEADER.pack(made, games, names, year, 0 if names else 8, 0, depth)
