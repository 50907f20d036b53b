"""Looks positions up in a book."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from flipstakes._core.othello import Board
from flipstakes._support.arguments import instance
from flipstakes._support.files import StrPath
from flipstakes._support.text import shorten
from flipstakes.othello._book.file import connect, exact_key, explained, key_of, patiently
from flipstakes.othello._vocabulary import Move

_MOVES = """
    SELECT after, games, wins, draws, losses, score
    FROM moves LEFT JOIN scores ON scores.position = after WHERE moves.position = ?
"""
_USUAL_FIRST_MOVE = Move("f5")


@dataclass(frozen=True)
class BookMove:
    """Results and the score are for the side that makes the move."""

    __module__ = "flipstakes.othello"

    move: Move
    games: int
    """Also counts those whose result is unknown."""
    wins: int
    draws: int
    losses: int
    score: float | None
    """The engine's, in discs. None until a build has scored the move."""


class Book:
    """A book that `build_book` made, open for reading. Close it, or use it in a `with`."""

    __module__ = "flipstakes.othello"

    def __init__(self, path: StrPath) -> None:
        self._path = Path(path)
        self._address = self._path.absolute()
        self._book = connect(self._path)

    @property
    def games(self) -> int:
        with explained(self._path):
            return int(patiently(self._book, "SELECT count(*) FROM games")[0][0])

    def moves(self, board: Board) -> list[BookMove]:
        """The most played first. Of moves that are mirror images, one stands for all."""
        instance("board", board, Board)
        with explained(self._path):
            rows = {row[0]: row[1:] for row in patiently(self._book, _MOVES, key_of(board))}
        found = [
            _book_move(move, *row, path=self._path)
            for after, move in distinct_moves(board).items()
            if (row := rows.get(exact_key(after))) and row[0] != 0
        ]
        return sorted(found, key=lambda each: (-each.games, each.move))

    def close(self) -> None:
        self._book.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        """A pickle opens the same file again."""
        return type(self), (self._address,)


def distinct_moves(board: Board) -> dict[Board, Move]:
    """By the canonical position after each. Of moves that are mirror images, one stands for all."""
    moves = sorted(board.legal_moves(), key=lambda move: move != _USUAL_FIRST_MOVE)
    return {board.play(move).canonical(): move for move in reversed(moves)}


def _book_move(move: Move, *row: Any, path: Path) -> BookMove:
    """SQLite lets anyone put any value in any column."""
    games, wins, draws, losses, score = row
    are_counts = all(type(count) is int and count >= 0 for count in row[:4])
    is_score = score is None or (isinstance(score, float) and abs(score) <= 64)
    if not are_counts or not is_score:
        raise ValueError(f"{path}: the book is damaged: {move} has {shorten(repr(row), 80)}")
    return BookMove(move, games, wins, draws, losses, None if score is None else 0.0 - score)
