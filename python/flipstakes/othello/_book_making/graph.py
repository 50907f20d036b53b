"""The grown part of a book, in memory and in its file, and the evaluation that scored it."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, TypeAlias

from flipstakes._core.othello import Board, GrowingBook
from flipstakes.othello._base_engine import BaseEngine
from flipstakes.othello._book import file
from flipstakes.othello._book.file import fetch_when_free
from flipstakes.othello._many import spread

if TYPE_CHECKING:
    from sqlite3 import Connection

Job: TypeAlias = tuple[Board, bytes]
"""A search that the book wants: the best of these moves."""

_LEAVES_AT_ONCE = 512
_STORE = """
    INSERT INTO grown VALUES (?, ?, ?) ON CONFLICT (position) DO UPDATE SET moves = excluded.moves
"""
_ADD_SECONDS = """
    INSERT INTO settings VALUES ('processor_seconds', ?)
    ON CONFLICT (name) DO UPDATE SET value = value + excluded.value
"""


def grown_with(book: Connection) -> str | None:
    """The fingerprint of the engine that scored its leaves. Versions before 3 do not record it."""
    rows = fetch_when_free(book, "SELECT value FROM settings WHERE name = 'weights'")
    return str(rows[0][0]) if rows else None


class StoredGraph:
    """`depth` is that of its searches, once it has made any."""

    def __init__(self, book: Connection) -> None:
        self._book = book
        self.graph, self.positions = GrowingBook(), set[Board]()
        for key, moves in fetch_when_free(book, "SELECT position, moves FROM grown"):
            self.positions.add(board := file.board_of(key))
            for move, score in file.unpack_moves(board, moves):
                self.graph.add(board, move, score)
        self.graph.take_changes()
        rows = fetch_when_free(book, "SELECT max(CAST(depth AS INT)) FROM grown")
        self.depth: int | None = rows[0][0]

    def answers(
        self, todo: list[Job], engine: BaseEngine, jobs: int | None
    ) -> Generator[tuple[int, float], None, None]:
        """The best move of each search, and its score."""
        return spread(partial(_best, self.depth), ([job] for job in todo), engine, jobs, None)

    def store(self, engine: BaseEngine, seconds: float = 0.0) -> None:
        """Writes what has changed, which must leave every leaf scored by `engine`."""
        changes = self.graph.take_changes()
        rows = [(file.exact_key(b), file.pack_moves(moves), self.depth) for b, moves in changes]
        fetch_when_free(self._book, "BEGIN IMMEDIATE")
        self._book.executemany(_STORE, rows)
        self._book.execute(_ADD_SECONDS, [seconds])
        self._book.execute("REPLACE INTO settings VALUES ('weights', ?)", [engine.fingerprint])
        self._book.execute("DELETE FROM rescored")
        fetch_when_free(self._book, "COMMIT")

    def rescore(
        self,
        engine: BaseEngine,
        jobs: int | None,
        deadline: float,
        on_progress: Callable[[int, int], object] | None,
    ) -> bool:
        """Has `engine` score every leaf, unless it did. Returns whether that is done in time."""
        if grown_with(self._book) == engine.fingerprint:
            return True
        query = "SELECT position, moves FROM rescored WHERE weights = ?"
        stored = (
            (file.board_of(k), moves)
            for k, moves in fetch_when_free(self._book, query, engine.fingerprint)
        )
        leaves: dict[Board, tuple[int, float]] = {
            board: file.unpack_moves(board, moves)[0] for board, moves in stored
        }
        todo = [job for job in self.graph.leaf_jobs() if job[0] not in leaves]
        total, rows = len(leaves) + len(todo), []
        try:
            with closing(self.answers(todo, engine, jobs)) as found:
                for (board, _), leaf in zip(todo, found, strict=True):
                    leaves[board] = leaf
                    rows.append(
                        (file.exact_key(board), file.pack_moves([leaf]), engine.fingerprint)
                    )
                    if len(rows) == _LEAVES_AT_ONCE:
                        self._keep(rows)
                    if on_progress:
                        on_progress(len(leaves), total)
                    if monotonic() >= deadline and len(leaves) < total:
                        return False
        finally:
            self._keep(rows)
        for board, leaf in leaves.items():
            self.graph.replace_leaf(board, *leaf)
        self.store(engine)
        return True

    def _keep(self, rows: list[tuple[bytes, bytes, str]]) -> None:
        if not self._book.in_transaction:  # Ctrl-C may have broken into the last call.
            fetch_when_free(self._book, "BEGIN IMMEDIATE")
        self._book.executemany("REPLACE INTO rescored VALUES (?, ?, ?)", rows)
        fetch_when_free(self._book, "COMMIT")
        rows.clear()


def _best(depth: int | None, engine: BaseEngine, job: Job) -> tuple[int, float]:
    board, moves = job
    (result,) = engine.analyze(board, best=1, depth=depth, moves=list(moves))
    return result.pv[0], result.score
