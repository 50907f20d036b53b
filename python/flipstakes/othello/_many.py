"""Many positions or games at once, over this machine's cores or any executor."""

from __future__ import annotations

import copy
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from time import sleep
from typing import TYPE_CHECKING, Generic, TypeVar

from flipstakes._core.othello import Board, Engine, SearchResult
from flipstakes._support.arguments import whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
T = TypeVar("T")

# Each empty square more makes a solve about this many times longer.
_GROWTH = 2.6
# A batch holds about as much work as one solve of this many empty squares: enough to hide the cost
# of handing it over, which is far higher for another process.
_LOCAL_BATCH_EMPTIES = 17
_REMOTE_BATCH_EMPTIES = 22
_MOST_IN_A_BATCH = 2000
# Results come in order, so this many batches wait behind a slow one without idling the workers.
_BATCHES_AHEAD = 512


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
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    engine: Engine | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[list[SearchResult], None, None]:
    """Yields `engine.analyze` of each board, in order, as `solve_many` does. Depth 64 is exact."""
    task = partial(Engine.analyze, depth=depth, time=time, nodes=nodes)
    return _spread_boards(task, boards, engine, jobs, executor)


def _spread_boards(
    task: Callable[[Engine, Board], T],
    boards: Iterable[Board],
    engine: Engine | None,
    jobs: int | None,
    executor: Executor | None,
) -> Generator[T, None, None]:
    empties = _REMOTE_BATCH_EMPTIES if executor else _LOCAL_BATCH_EMPTIES
    return spread(task, _batches(boards, empties), engine, jobs, executor)


def spread(
    task: Callable[[Engine, Item], T],
    batches: Iterator[list[Item]],
    engine: Engine | None,
    jobs: int | None,
    executor: Executor | None,
) -> Generator[T, None, None]:
    """Yields `task` of each item, in order, each done by a cleared copy of `engine`."""
    engine = engine or Engine()
    if executor:
        yield from _in_order(executor, partial(_run_on_copy, task, engine), batches)
        return
    from concurrent.futures import ThreadPoolExecutor

    crew = _Crew(task, engine)
    with ThreadPoolExecutor(job_count(jobs, engine)) as threads:
        try:
            yield from _in_order(threads, crew.run, batches)
        finally:
            crew.dismiss()


def job_count(jobs: int | None, engine: Engine) -> int:
    """`jobs`, or as many copies of `engine` as fill the cores."""
    if not isinstance(engine, Engine):
        raise TypeError(f"engine must be an Engine, not {type(engine).__name__}")
    if jobs is not None:
        return whole_number("jobs", jobs, 1, 1024)
    usable = getattr(os, "sched_getaffinity", None)
    return max(1, (len(usable(0)) if usable else os.cpu_count() or 1) // engine.threads)


def _batches(boards: Iterable[Board], empties: int) -> Iterator[list[Board]]:
    batch, work = [], 0.0
    for index, board in enumerate(boards):
        if not isinstance(board, Board):
            raise TypeError(f"boards[{index}] must be a Board, not {type(board).__name__}")
        batch.append(board)
        work += _GROWTH ** (board.empties - empties)
        if work >= 1 or len(batch) == _MOST_IN_A_BATCH:
            yield batch
            batch, work = [], 0.0
    if batch:
        yield batch


def _in_order(
    executor: Executor, run: Callable[[list[Item]], list[T]], batches: Iterator[list[Item]]
) -> Iterator[T]:
    waiting: deque[Future[list[T]]] = deque()
    try:
        for batch in batches:
            waiting.append(executor.submit(run, batch))
            while waiting and (waiting[0].done() or len(waiting) >= _BATCHES_AHEAD):
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _run_on_copy(task: Callable[[Engine, Item], T], engine: Engine, batch: list[Item]) -> list[T]:
    return _Crew(task, engine).run(batch)


class _Crew(Generic[Item, T]):
    """One copy of an engine for each thread that asks, and a way to stop them all."""

    def __init__(self, task: Callable[[Engine, Item], T], model: Engine) -> None:
        self._task = task
        self._model = model
        self._engines: dict[int, Engine] = {}
        self._busy: set[int] = set()
        self._is_dismissed = False

    def run(self, batch: list[Item]) -> list[T]:
        thread = threading.get_ident()
        if thread not in self._engines:
            self._engines[thread] = copy.copy(self._model)
        engine, results = self._engines[thread], []
        self._busy.add(thread)
        try:
            for item in batch:
                if self._is_dismissed:
                    break
                engine.clear()
                results.append(self._task(engine, item))
        finally:
            self._busy.discard(thread)
        return results

    def dismiss(self) -> None:
        self._is_dismissed = True
        # A search that was just about to begin misses one call of `stop`, so keep calling.
        while busy := list(self._busy):
            for thread in busy:
                self._engines[thread].stop()
            sleep(0.001)
