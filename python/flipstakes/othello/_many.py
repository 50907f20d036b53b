"""Spreads many positions over copies of an engine, in batches of about equal work."""

from __future__ import annotations

import copy
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from flipstakes._core import StopToken
from flipstakes._core.othello import Board, SearchResult
from flipstakes._support.arguments import MAX_JOBS, instances, whole_number
from flipstakes.othello._base_engine import BaseEngine
from flipstakes.othello._engine import any_engine

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item")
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
    engine: BaseEngine | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[SearchResult, None, None]:
    """Yields `Engine.solve` of each of `boards`, in order.

    Each position starts from an empty table, so no result depends on the others. The work runs
    ahead of the results, until the generator is closed.

    Args:
        boards: The positions.
        wld: Proves only win, draw or loss.
        time: Seconds for each position.
        nodes: A limit for each position.
        engine: The engine that each job copies; by default, `Engine()`.
        jobs: How many copies work at once; by default, enough to fill the cores.
        executor: Does the work in place of this process.

    Example:
        >>> from flipstakes import othello
        >>> board = othello.Board.from_text("-OX" + "X" * 61 + " X")
        >>> [(str(each.move), each.score) for each in othello.solve_many([board])]
        [('a1', 64.0)]
    """
    return _spread_boards(
        partial(_call, "solve", wld=wld, time=time, nodes=nodes), boards, engine, jobs, executor
    )


def analyze_many(
    boards: Iterable[Board],
    *,
    best: int | None = None,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    engine: BaseEngine | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[list[SearchResult], None, None]:
    """Yields `Engine.analyze` of each of `boards`, in order.

    `best`, `depth`, `time` and `nodes` hold for each position, and depth 64 is exact. `engine`,
    `jobs` and `executor` are as in `solve_many`.
    """
    task = partial(_call, "analyze", best=best, depth=depth, time=time, nodes=nodes)
    return _spread_boards(task, boards, engine, jobs, executor)


def spread(
    task: Callable[[BaseEngine, Item], T],
    batches: Iterator[list[Item]],
    engine: BaseEngine | None,
    jobs: int | None,
    executor: Executor | None,
) -> Generator[T, None, None]:
    """Yields `task` of each item, in order, each done by a cleared copy of `engine`."""
    from flipstakes._support.pool import in_order
    from flipstakes._support.workers import check_executor, open_workers

    model = any_engine(engine)
    count = job_count(jobs, model) if executor is None else jobs
    check_executor(executor)

    def results() -> Generator[T, None, None]:
        make = partial(_Copy, task, model)
        with open_workers(make, "threads", count, executor, megabytes=model._megabytes) as workers:
            slots = workers.slots if workers.is_size_known else None
            with closing(in_order(partial(workers.submit, "do"), batches, slots)) as done:
                for batch in done:
                    yield from batch

    return results()


def job_count(jobs: int | None, engine: BaseEngine) -> int:
    """`jobs`, or as many copies of `engine` as fill the cores."""
    if jobs is not None:
        return whole_number("jobs", jobs, 1, MAX_JOBS)
    from flipstakes._support.pool import usable_cores

    return max(1, usable_cores() // engine.threads)


def _call(method: str, engine: BaseEngine, board: Board, **options: object) -> Any:
    return getattr(engine, method)(board, **options)


class _Copy:
    """One worker's engine."""

    def __init__(self, task: Callable[[BaseEngine, Any], Any], model: BaseEngine) -> None:
        self._task, self._engine = task, copy.copy(model)

    def do(self, batch: list[Any]) -> list[Any]:
        done = []
        for item in batch:
            if not StopToken.is_caller_stopped():
                self._engine.clear()
                done.append(self._task(self._engine, item))
        return done

    def close(self) -> None:
        self._engine.close()


def _spread_boards(
    task: Callable[[BaseEngine, Board], T],
    boards: Iterable[Board],
    engine: BaseEngine | None,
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
