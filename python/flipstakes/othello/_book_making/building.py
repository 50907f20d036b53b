"""Adds games to a book, and has the engine score their moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from flipstakes._core.othello import Board
from flipstakes._support.arguments import check_callback, instances, whole_number
from flipstakes._support.files import StrPath, check_writable, error_context
from flipstakes.othello._base_engine import BaseEngine
from flipstakes.othello._book.file import board_of, connect, explained, key_of, patiently
from flipstakes.othello._book_making.identity import record_if_new
from flipstakes.othello._engine import Engine, any_engine
from flipstakes.othello._formats import headers
from flipstakes.othello._game import Game
from flipstakes.othello._many import spread
from flipstakes.othello._vocabulary import Color

if TYPE_CHECKING:
    from sqlite3 import Connection

MOVES = 20
DEPTH = 8
HASH_MB = 1  # the table is cleared for each position, which for a large one outlasts the search

_COUNT_MOVE = """
    INSERT INTO moves VALUES (?, ?, 1, ?, ?, ?) ON CONFLICT (position, after) DO UPDATE
    SET games = games + 1, wins = wins + excluded.wins, draws = draws + excluded.draws,
        losses = losses + excluded.losses
"""
_LIST_UNSCORED = """
    CREATE TEMP TABLE unscored AS SELECT DISTINCT after FROM moves WHERE NOT EXISTS
    (SELECT * FROM scores WHERE scores.position = after AND depth >= ? AND weights = ?)
"""
_SCORES_AT_ONCE = 1024
_BATCH = 16


def build_book(
    games: Iterable[Game],
    path: StrPath,
    *,
    moves: int | None = None,
    depth: int = DEPTH,
    engine: BaseEngine | None = None,
    jobs: int | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> int:
    """Adds to the book at `path`, which it makes if need be, the games that it does not yet have.

    Returns how many those were. They go in all together or not at all. A new book keeps the first
    `moves` of each game (20). Then each move that has no score of this `depth` gets one, unless the
    depth is 0. `on_progress` is told how many are scored, and of how many.
    """
    if isinstance(games, str | Path | Game):
        raise TypeError("the first argument must be a list of games, and the second the book")
    whole_number("depth", depth, 0, 64)
    for name, value, most in (("moves", moves, 128), ("jobs", jobs, 1024)):
        whole_number(name, 1 if value is None else value, 1, most)
    check_callback("on_progress", on_progress)
    engine = any_engine(Engine(hash_mb=HASH_MB) if engine is None else engine)
    games = instances("games", games, Game)
    check_writable(path := Path(path))
    is_new = not path.exists()
    try:
        with closing(connect(path, create=True)) as book, explained(path):
            with error_context(path):
                length = _length(book, moves)
            added = sum(_add(book, game, length) for game in games)
            patiently(book, "COMMIT")
            if depth:
                _score(book, depth, engine, jobs, on_progress)
    finally:
        if is_new and path.exists() and not path.stat().st_size:
            path.unlink()
    return added


def _length(book: Connection, wanted: int | None) -> int:
    """It is fixed, as the games that are already in the book could not be made longer."""
    book.execute("INSERT OR IGNORE INTO settings VALUES ('moves', ?)", [int(wanted or MOVES)])
    query = "SELECT CAST(value AS INT) FROM settings WHERE name = 'moves'"
    length = whole_number("the book's moves", book.execute(query).fetchone()[0] or 0, 1, 128)
    if wanted not in (None, length):
        raise ValueError(
            f"the book keeps {length} moves of each game; for {wanted}, make a new one"
        )
    return length


def _add(book: Connection, game: Game, length: int) -> bool:
    if not record_if_new(book, game):
        return False
    outcome = headers.outcome(game)
    results = (outcome == 1, outcome == 0, outcome == -1)
    by_side = (
        (results, results[::-1]) if game.start.turn is Color.BLACK else (results[::-1], results)
    )
    steps = pairwise(map(key_of, islice(game.boards(), length + 1)))
    book.executemany(_COUNT_MOVE, [(*step, *by_side[at % 2]) for at, step in enumerate(steps)])
    return True


def _score(
    book: Connection,
    depth: int,
    engine: BaseEngine,
    jobs: int | None,
    on_progress: Callable[[int, int], object] | None,
) -> None:
    """Commits as it goes, so the next build takes up where an interrupted one left off."""
    stamp = (int(depth), engine.fingerprint)
    patiently(book, _LIST_UNSCORED, *stamp)
    (total,) = book.execute("SELECT count(*) FROM unscored").fetchone()
    for done in range(0, total, _SCORES_AT_ONCE):
        page = "SELECT CAST(after AS BLOB) FROM unscored WHERE rowid > ? ORDER BY rowid LIMIT ?"
        keys = [key for (key,) in book.execute(page, (done, _SCORES_AT_ONCE))]
        boards = list(map(board_of, keys))
        batches = (boards[at : at + _BATCH] for at in range(0, len(boards), _BATCH))
        rows = []
        with closing(spread(partial(_value, depth), batches, engine, jobs, None)) as scores:
            for key, score in zip(keys, scores, strict=True):
                rows.append((key, score, *stamp))
                if on_progress:
                    on_progress(done + len(rows), total)
        patiently(book, "BEGIN IMMEDIATE")
        book.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?)", rows)
        patiently(book, "COMMIT")


def _value(depth: int, engine: BaseEngine, board: Board) -> float:
    return round(engine.analyze(board, best=1, depth=depth)[0].score, 2)
