"""Looks positions up in a book."""

import math
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeAlias

from flipstakes._core.othello import Board, SearchResult, reported_result
from flipstakes._support.arguments import instance
from flipstakes._support.files import StrPath
from flipstakes._support.text import shorten
from flipstakes.othello._book import file, foreign
from flipstakes.othello._book.file import fetch_when_free, naming_errors
from flipstakes.othello._vocabulary import Move

_Row: TypeAlias = tuple[Any, ...]
_Child: TypeAlias = tuple[Move, Board, float | None]

# One statement asks every table, as each costs a lock of the file. The first column is the table.
_QUERIES = {
    "moves": """SELECT 0, after, games, wins, draws, losses, score
        FROM moves LEFT JOIN scores ON scores.position = after WHERE moves.position = ?1""",
    "grown": "SELECT 1, moves, CAST(depth AS INT), 0, 0, 0, 0 FROM grown WHERE position = ?1",
    "imported": "SELECT 2, record, 0, 0, 0, 0, 0 FROM imported WHERE position = ?2",
}
_NOT_PLAYED = (0, 0, 0, 0, None)
_BUILT_IN = Path(__file__).with_name("built-in.sqlite")
_BUILT_IN_NAME = "builtin"
# How many discs a move may give away if it is drawn from those that games played.
_PLAYED_SLACK = 2
# How many discs a player that varies may give away in all the grown positions of one game.
_ALLOWANCE = 3


@dataclass(frozen=True)
class BookMove:
    """A move with its games and their results, which are for the side that makes it."""

    __module__ = "flipstakes.othello"

    move: Move
    games: int
    """Also counts those whose result is unknown."""
    wins: int
    draws: int
    losses: int
    score: float | None
    """The engine's, in discs. None until a build or growth has scored the move."""


class Book:
    """The opening book at `path`, open for reading. Close it, or use it in a `with`.

    Raises:
        ValueError: If the file is not one of our books.

    Example:
        >>> from flipstakes import othello
        >>> with othello.Book.built_in() as book:
        ...     moves = book.moves(othello.Board.from_moves("f5"))
        >>> sorted(str(each.move) for each in moves)
        ['d6', 'f4', 'f6']
    """

    __module__ = "flipstakes.othello"

    def __init__(self, path: StrPath) -> None:
        self._path = Path(path)
        self._address = self._path.absolute()
        self._is_fixed = self._address == _BUILT_IN.absolute()
        self._book = file.connect(self._path, is_fixed=self._is_fixed)
        self._version = 0

    @classmethod
    def built_in(cls) -> Self:
        """The book that comes with Flipstakes, which the engine grew from its own searches."""
        return cls(_BUILT_IN)

    @property
    def games(self) -> int:
        """How many games it was built from."""
        with naming_errors(self._path):
            return int(fetch_when_free(self._book, "SELECT count(*) FROM games")[0][0])

    @property
    def positions(self) -> int:
        """How many positions it has grown, or taken from another program's book."""
        with naming_errors(self._path):
            tables = (name for name in ("grown", "imported") if file.has_table(self._book, name))
            counts = (
                fetch_when_free(self._book, f"SELECT count(*) FROM {name}") for name in tables
            )
            return sum(rows[0][0] for rows in counts)

    def moves(self, board: Board) -> list[BookMove]:
        """Returns its moves for `board`: the most played first, then the best.

        Of moves that are mirror images, one stands for all.
        """
        played, children, _ = self._look_up(instance("board", board, Board))
        if not played:
            ranked = sorted([(-(score or 0), move, score) for move, _, score in children])
            return [BookMove(move, 0, 0, 0, 0, score) for _, move, score in ranked]
        found = []
        for move, after, grown in children:
            row = played.get(file.exact_key(after), _NOT_PLAYED)
            if row[0] != 0 or grown is not None:
                found.append(_book_move(move, row, grown, self._path))
        return sorted(found, key=_rank)

    def _grown(self, board: Board) -> tuple[dict[Move, float], int]:
        """Growth's scores, and its searches' depth. Where it has not grown, an imported book's."""
        _, children, depth = self._look_up(board)
        scores = {move: score for move, _, score in reversed(children) if score is not None}
        return scores, min(max(depth, 0), board.empties)

    def _look_up(self, board: Board) -> tuple[dict[bytes, _Row], list[_Child], int]:
        """The games' rows by the position after the move, the moves of interest, and the depth."""
        canonical, played, packed, depth = board.canonical(), {}, b"", 0
        try:
            # A build may have brought the file up to date since the last look-up.
            if self._version < file.VERSION and not (self._version and self._is_fixed):
                self._version = file.version_of(self._book)
            query = _query(self._version)
            keys = file.exact_key(canonical), foreign.key_of(canonical)
            for row in fetch_when_free(self._book, query, *keys[: 1 + ("?2" in query)]):
                if row[0] == 0:
                    played[row[1]] = row[2:]
                elif row[0] == 1:
                    packed, depth = file.packed_moves(board, row[1]), row[2] or 0
                elif not packed:
                    moves, depth = foreign.scored_moves(canonical, row[1])
                    distinct = {canonical.play(each[0]).canonical(): each for each in moves}
                    packed = file.pack_moves(list(distinct.values()))
            return (
                played,
                file.children(board, packed, not played) if played or packed else [],
                depth,
            )
        except Exception:
            with naming_errors(self._path):
                raise

    def close(self) -> None:
        """Closes the file."""
        self._book.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        """A pickle opens the same file again."""
        return type(self), (self._address,)


def book_path(name: StrPath) -> Path:
    """Where users name a book, the word `builtin` stands for ours."""
    return _BUILT_IN if name == _BUILT_IN_NAME else Path(name)


def book_name(book: Book) -> str:
    return _BUILT_IN_NAME if book._address == _BUILT_IN.absolute() else str(book._address)


class Allowance:
    """What a player has given away in a game, so that its openings vary."""

    def __init__(self) -> None:
        self._losses: list[tuple[Board, float]] = []

    def left(self, board: Board) -> float:
        spent = sum(loss for at, loss in self._before(board) if at.turn is board.turn)
        return max(_ALLOWANCE - spent, 0)

    def spend(self, board: Board, loss: float) -> None:
        self._losses = [*self._before(board), (board, loss)]

    def _before(self, board: Board) -> list[tuple[Board, float]]:
        """Moves that were taken back, or were of another game, no longer count."""
        return [(at, loss) for at, loss in self._losses if at.empties > board.empties]


def choose(
    book: Book, board: Board, rng: random.Random, allowance: Allowance | None
) -> BookMove | None:
    """The move to play, if the book has any.

    Where games were played, it is drawn from their good moves, by how often each was played.
    Elsewhere it is the best move, or any that the `allowance` still pays for.
    """
    moves = book.moves(board)
    best = max((each.score for each in moves if each.score is not None), default=None)

    def within(slack: float) -> list[BookMove]:
        if best is None:
            return moves
        return [each for each in moves if each.score is not None and each.score >= best - slack]

    if played := [each for each in within(_PLAYED_SLACK) if each.games]:
        return rng.choices(played, [each.games for each in played])[0]
    if not moves:
        return None
    chosen = rng.choice(within(allowance.left(board) if allowance else 0))
    if allowance and best is not None and chosen.score is not None:
        allowance.spend(board, best - chosen.score)
    return chosen


def grown_scores(book: Book, board: Board, depth: int) -> dict[Move, float]:
    """The moves that growth has scored, if its searches were at least so deep."""
    scores, searched = book._grown(board)
    return scores if searched >= depth else {}


def as_results(book: Book, board: Board, moves: list[BookMove]) -> list[SearchResult]:
    """A book's moves in place of a search's, with no nodes. An unknown score is NaN."""
    _, depth = book._grown(board)
    scores = ((each.move, math.nan if each.score is None else each.score) for each in moves)
    return [reported_result(bytes([move]), score, -64, 64, depth, 0, 0) for move, score in scores]


def distinct_moves(board: Board) -> dict[Board, Move]:
    """By the canonical position after each. Of moves that are mirror images, one stands for all."""
    return {after: move for move, after, _ in reversed(file.children(board, b"", False))}


@cache
def _query(version: int) -> str:
    tables = (name for name in _QUERIES if version >= file.FIRST_VERSION_WITH.get(name, 0))
    return " UNION ALL ".join(_QUERIES[name] for name in tables)


def _rank(each: BookMove) -> tuple[int, float, Move]:
    return -each.games, 0 if each.games else -(each.score or 0), each.move


def _book_move(move: Move, row: _Row, grown: float | None, path: Path) -> BookMove:
    """SQLite lets anyone put any value in any column."""
    games, wins, draws, losses, score = row
    are_counts = all(type(count) is int and count >= 0 for count in row[:4])
    is_score = score is None or (isinstance(score, float) and abs(score) <= 64)
    if not are_counts or not is_score:
        raise ValueError(f"{path}: the book is damaged: {move} has {shorten(repr(row), 80)}")
    own = None if score is None else 0.0 - score
    return BookMove(move, games, wins, draws, losses, own if grown is None else grown)
