"""Looks positions up in a book."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from flipstakes._core.othello import Board
from flipstakes._support.arguments import instance
from flipstakes._support.files import StrPath
from flipstakes.othello._book.file import connect, explained, key_of
from flipstakes.othello._vocabulary import Move

_MOVES = """
    SELECT after, CAST(games AS INT), CAST(wins AS INT), CAST(draws AS INT), CAST(losses AS INT),
        0.0 - score
    FROM moves LEFT JOIN scores ON scores.position = after WHERE moves.position = ? AND games >= 1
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
        self._book = connect(self._path)

    @property
    def games(self) -> int:
        with explained(self._path):
            return int(self._book.execute("SELECT count(*) FROM games").fetchone()[0])

    def moves(self, board: Board) -> list[BookMove]:
        """The most played first. Of moves that are mirror images, one stands for all."""
        instance("board", board, Board)
        with explained(self._path):
            rows = {row[0]: row[1:] for row in self._book.execute(_MOVES, [key_of(board)])}
        found = [
            BookMove(move, *row)
            for move in sorted(board.legal_moves(), key=lambda move: move != _USUAL_FIRST_MOVE)
            if (row := rows.pop(key_of(board.play(move)), None))
        ]
        return sorted(found, key=lambda each: (-each.games, each.move))

    def close(self) -> None:
        self._book.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
