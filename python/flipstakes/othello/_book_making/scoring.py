"""Has the engine score the moves that a book's games play."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from flipstakes._core.othello import Board
from flipstakes.othello._base_engine import BaseEngine
from flipstakes.othello._book.file import board_of, fetch_when_free
from flipstakes.othello._many import spread

if TYPE_CHECKING:
    from sqlite3 import Connection

_LIST_UNSCORED = """
    CREATE TEMP TABLE unscored AS SELECT DISTINCT after FROM moves WHERE NOT EXISTS
    (SELECT * FROM scores WHERE scores.position = after AND depth >= ? AND weights = ?)
"""
_SCORES_AT_ONCE = 1024
_BATCH = 16


def depth_by_other_weights(book: Connection, engine: BaseEngine) -> int:
    """The greatest depth at which another evaluation scored a move, or 0 if none did."""
    query = "SELECT max(CAST(depth AS INT)) FROM scores WHERE weights IS NOT ?"
    return min(max(fetch_when_free(book, query, engine.fingerprint)[0][0] or 0, 0), 64)


def score_moves(
    book: Connection,
    depth: int,
    engine: BaseEngine,
    jobs: int | None,
    on_progress: Callable[[int, int], object] | None,
) -> None:
    """Commits as it goes, so the next build takes up where an interrupted one left off."""
    stamp = (int(depth), engine.fingerprint)
    fetch_when_free(book, _LIST_UNSCORED, *stamp)
    (total,) = book.execute("SELECT count(*) FROM unscored").fetchone()
    for done in range(0, total, _SCORES_AT_ONCE):
        page = "SELECT after FROM unscored WHERE rowid > ? ORDER BY rowid LIMIT ?"
        keys = [key for (key,) in book.execute(page, (done, _SCORES_AT_ONCE))]
        boards = list(map(board_of, keys))
        batches = (boards[at : at + _BATCH] for at in range(0, len(boards), _BATCH))
        rows = []
        with closing(spread(partial(_value, depth), batches, engine, jobs, None)) as scores:
            for key, score in zip(keys, scores, strict=True):
                rows.append((key, score, *stamp))
                if on_progress:
                    on_progress(done + len(rows), total)
        fetch_when_free(book, "BEGIN IMMEDIATE")
        book.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?)", rows)
        fetch_when_free(book, "COMMIT")


def _value(depth: int, engine: BaseEngine, board: Board) -> float:
    return round(engine.analyze(board, best=1, depth=depth)[0].score, 2)
