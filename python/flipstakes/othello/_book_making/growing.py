"""Lets a book deepen itself: runs the searches that it asks for, and stores what changes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import islice
from math import inf
from pathlib import Path
from time import monotonic, process_time

from flipstakes._core import MAX_SECONDS
from flipstakes._core.othello import Board
from flipstakes._support.arguments import check_callback, instances, real_number, whole_number
from flipstakes._support.files import StrPath, check_writable
from flipstakes._support.locks import Claim
from flipstakes.othello._base_engine import BaseEngine
from flipstakes.othello._book import file
from flipstakes.othello._book.lookup import book_path
from flipstakes.othello._book_making.graph import StoredGraph
from flipstakes.othello._book_making.scoring import depth_by_other_weights, score_moves
from flipstakes.othello._engine import Engine, engine_in_discs
from flipstakes.othello._many import job_count

DEPTH = 20
HASH_MB = 16
DISC_COST = 2
_MOST_ROOTS = 100_000


def grow_book(
    path: StrPath,
    *,
    time: float | None = None,
    positions: int | None = None,
    board: Board | Iterable[Board] | None = None,
    depth: int = DEPTH,
    disc_cost: int = DISC_COST,
    engine: BaseEngine | None = None,
    jobs: int | None = None,
    on_progress: Callable[[int], object] | None = None,
    on_rescore: Callable[[int, int], object] | None = None,
) -> int:
    """Deepens an opening book by search, and returns how many positions it added.

    Whenever it is stopped, the next call goes on from there. A book that other weights scored is
    first scored again.

    Args:
        path: The book, which is made if need be.
        time: Ends after so many seconds.
        positions: Ends after so many new positions.
        board: The position or positions to grow from; by default, the start.
        depth: Of each search. It is fixed once the book has grown.
        disc_cost: A line grows so many moves less for each disc that it gives away.
        engine: Scores the moves, which it must do in discs.
        jobs: How many searches run at once.
        on_progress: Gets the number of positions added so far.
        on_rescore: While the book is scored again, gets the searches done, and their total.

    Raises:
        ValueError: With neither `time` nor `positions`, with a depth other than the book's, or for
            the built-in book.
    """
    if time is None and positions is None:
        raise ValueError("growing a book needs a limit: a time, or a number of positions")
    deadline = inf if time is None else monotonic() + real_number("time", time, 0, MAX_SECONDS)
    wanted = 2**32 if positions is None else whole_number("positions", positions, 0, 2**32)
    roots = _roots(Board() if board is None else board)
    disc_cost = whole_number("disc_cost", disc_cost, 0, 64)
    depth = whole_number("depth", depth, 1, 64)
    check_callback("on_progress", on_progress)
    check_callback("on_rescore", on_rescore)
    engine = engine_in_discs(Engine(hash_mb=HASH_MB) if engine is None else engine, "a book")
    jobs = job_count(jobs, engine)
    if book_path(path) != Path(path):
        raise ValueError(f"the built-in book does not change; grow a copy of {book_path(path)}")
    check_writable(path := Path(path))
    with Claim(path), closing(file.connect(path, create=True)) as book, file.naming_errors(path):
        stored = StoredGraph(book)
        # Negamax would let the scores of shallow searches override deeper ones.
        if stored.depth not in (None, depth):
            raise ValueError(
                f"{path}: the book grows at depth {stored.depth}, not {depth}; "
                "give that depth, or a new file"
            )
        file.fetch_when_free(book, "COMMIT")
        stored.depth, known, old = depth, stored.positions, len(stored.positions)
        if not stored.rescore(engine, jobs, deadline, on_rescore):
            return 0
        if built_at := depth_by_other_weights(book, engine):
            score_moves(book, built_at, engine, jobs, on_rescore)
        while (room := old + wanted - len(known)) and monotonic() < deadline:
            if not (todo := stored.graph.jobs(roots, disc_cost, depth - 1, room)):
                break
            began = process_time()
            try:
                with closing(stored.answers(todo, engine, jobs)) as found:
                    for (searched, _), (move, score) in zip(todo, found, strict=True):
                        stored.graph.add(searched, move, score)
                        known.add(searched)
                        if on_progress:
                            on_progress(len(known) - old)
                        if monotonic() >= deadline:
                            break
            finally:
                stored.store(engine, process_time() - began)
        # Rows that grew in place leave their pages half empty.
        file.fetch_when_free(book, "VACUUM")
    return len(known) - old


def _roots(given: Board | Iterable[Board]) -> list[Board]:
    boards = instances("board", [given] if isinstance(given, Board) else given, Board)
    roots = list(islice(boards, _MOST_ROOTS + 1))
    if not 0 < len(roots) <= _MOST_ROOTS:
        found = "more" if roots else "none"
        raise ValueError(f"a book grows from 1 to {_MOST_ROOTS:,} positions, but was given {found}")
    return roots
