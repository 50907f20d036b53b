"""Other programs' books: how each begins, and one position as Edax stores it."""

import struct
from collections.abc import Sequence
from pathlib import Path

from flipstakes._core.othello import Board
from flipstakes.othello._vocabulary import PASS, Color, Move

EDAX, EGAROUCID = "Edax", "Egaroucid"
MARKS = {EDAX: b"XADEKOOB", EGAROUCID: b"DICUORAGE"}
_ZEBRA_MARKS = tuple(struct.pack(f"{order}2H", 2718, 2818) for order in "<>")

_BOARDS = struct.Struct("<QQ")
# Wins, draws, losses and lines; the value and its bounds; the number of links, and the level.
_SUMMARY = struct.Struct("<4I3hBB")
_MOVE = struct.Struct("<bB")
_NO_LEAF = (-127, 65)


def maker_of(path: Path) -> str | None:
    """Edax or Egaroucid, if the file is a book of theirs. Zebra's and NTest's are errors."""
    with path.open("rb") as file:
        head = file.read(16)
    if maker := next((name for name, mark in MARKS.items() if head.startswith(mark)), None):
        return maker
    if head.startswith(_ZEBRA_MARKS) or path.name.lower() == "book.cmp":
        raise ValueError(f"{path}: it is Zebra's book, which holds no boards and cannot be read")
    if path.suffix.lower() == ".book" and head[:4] in (b"\1\0\0\0", b"\2\0\0\0"):
        raise ValueError(f"{path}: it is NTest's book, whose packed trees cannot be read")
    return None


def key_of(canonical: Board) -> bytes:
    """The mover's discs and the opponent's. These books know no colours."""
    return _BOARDS.pack(canonical.own, canonical.other)


def scored_moves(canonical: Board, record: object) -> tuple[list[tuple[Move, float]], int]:
    """The moves of a record without its boards, and its level. A bad move is passed over."""
    if not isinstance(record, bytes):
        raise struct.error(f"{canonical.to_text()} has no record")
    moves = [
        (Move(move), float(score))
        for score, move in _MOVE.iter_unpack(record[_SUMMARY.size :])
        if abs(score) <= 64 and move <= PASS and canonical.is_legal(move)
    ]
    return moves[::-1], _SUMMARY.unpack_from(record)[-1]  # so that a link overrules a stale leaf


def record_of(
    canonical: Board,
    counts: Sequence[int],
    level: int,
    links: Sequence[tuple[int, Move]],
    leaf: tuple[int, Move] | None,
) -> bytes:
    """Each move comes after its score."""
    moves = [*links, leaf or _NO_LEAF]
    value = max(score for score, _ in moves) if links or leaf else _final_score(canonical)
    summary = _SUMMARY.pack(*counts, value, value, value, len(links), level)
    return b"".join([key_of(canonical), summary, *(_MOVE.pack(*each) for each in moves)])


def _final_score(board: Board) -> int:
    return board.final_score() if board.turn is Color.BLACK else -board.final_score()
