"""Adds games to a book, and has the engine score their moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import islice, pairwise
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from flipstakes._support.arguments import MAX_JOBS, check_callback, instances, whole_number
from flipstakes._support.files import StrPath, check_writable, error_context
from flipstakes._support.locks import Claim
from flipstakes.othello._base_engine import BaseEngine
from flipstakes.othello._book.file import connect, fetch_when_free, key_of, naming_errors
from flipstakes.othello._book_making.graph import StoredGraph, grown_with
from flipstakes.othello._book_making.identity import record_if_new
from flipstakes.othello._book_making.scoring import score_moves
from flipstakes.othello._engine import Engine, engine_in_discs
from flipstakes.othello._formats import headers
from flipstakes.othello._game import Game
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
    """Adds games to an opening book, and returns how many of them were new to it.

    The games go in all together or not at all. Then each move that has no score of this depth gets
    one.

    Args:
        games: Each line of a game with variations counts as one game.
        path: The book, which is made if need be.
        moves: How many moves of each game a new book keeps; by default, 20.
        depth: Of the searches. With 0, nothing is scored.
        engine: Scores the moves, which it must do in discs.
        jobs: How many searches run at once.
        on_progress: Gets the moves scored so far, and their total.
    """
    if isinstance(games, str | Path | Game):
        raise TypeError("the first argument must be a list of games, and the second the book")
    whole_number("depth", depth, 0, 64)
    for name, value, most in (("moves", moves, 128), ("jobs", jobs, MAX_JOBS)):
        whole_number(name, 1 if value is None else value, 1, most)
    check_callback("on_progress", on_progress)
    engine = engine_in_discs(Engine(hash_mb=HASH_MB) if engine is None else engine, "a book")
    games = instances("games", games, Game)
    check_writable(path := Path(path))
    is_new = not path.exists()
    try:
        with closing(connect(path, create=True)) as book, naming_errors(path):
            with error_context(path):
                length = _length(book, moves)
            added = sum(_add(book, line, length) for game in games for line in game.lines())
            fetch_when_free(book, "COMMIT")
            if depth:
                if grown_with(book) not in (None, engine.fingerprint):
                    with Claim(path, wait=True):
                        StoredGraph(book).rescore(engine, jobs, inf, on_progress)
                score_moves(book, depth, engine, jobs, on_progress)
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
