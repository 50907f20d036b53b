"""Solves or analyses many positions at once, in batches of about equal work."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from flipstakes._core.othello import Board, Engine, SearchResult
from flipstakes._support.arguments import instances
from flipstakes.othello._spread import spread

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

# Each empty square more makes a solve about this many times longer.
_GROWTH = 2.6
# A batch holds about as much work as one solve of this many empty squares: enough to hide the cost
# of handing it over, which is far higher for another process.
_LOCAL_BATCH_EMPTIES = 17
_REMOTE_BATCH_EMPTIES = 22
_MOST_IN_A_BATCH = 2000


def solve_many(
    boards: Iterable[Board],
    *,
    wld: bool = False,
    time: float | None = None,
    nodes: int | None = None,
    engine: Engine | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[SearchResult, None, None]:
    """Yields `engine.solve` of each board, in order.

    `jobs` copies of `engine` work at once, by default enough to fill the cores; or the batches go
    to `executor`. Each position starts from an empty table, so no result depends on the others.
    """
    return _spread_boards(
        partial(Engine.solve, wld=wld, time=time, nodes=nodes), boards, engine, jobs, executor
    )


def analyze_many(
    boards: Iterable[Board],
    *,
    best: int | None = None,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    engine: Engine | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[list[SearchResult], None, None]:
    """Yields `engine.analyze` of each board, in order, as `solve_many` does. Depth 64 is exact."""
    task = partial(Engine.analyze, best=best, depth=depth, time=time, nodes=nodes)
    return _spread_boards(task, boards, engine, jobs, executor)


def _spread_boards(
    task: Callable[[Engine, Board], T],
    boards: Iterable[Board],
    engine: Engine | None,
    jobs: int | None,
    executor: Executor | None,
) -> Generator[T, None, None]:
    empties = _LOCAL_BATCH_EMPTIES if executor is None else _REMOTE_BATCH_EMPTIES
    return spread(
        task, _batches(instances("boards", boards, Board), empties), engine, jobs, executor
    )


def _batches(boards: Iterable[Board], empties: int) -> Iterator[list[Board]]:
    batch, work = [], 0.0
    for board in boards:
        batch.append(board)
        work += _GROWTH ** (board.empties - empties)
        if work >= 1 or len(batch) == _MOST_IN_A_BATCH:
            yield batch
            batch, work = [], 0.0
    if batch:
        yield batch
