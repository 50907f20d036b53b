"""Spreads batches of work over copies of an engine, on this machine's cores or any executor."""

from __future__ import annotations

import atexit
import copy
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from functools import partial
from time import sleep
from typing import TYPE_CHECKING, Generic, TypeVar

from flipstakes._core.othello import Engine
from flipstakes._support.arguments import instance, whole_number, wrong_type

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
T = TypeVar("T")

# Results come in order, so this many batches wait behind a slow one without idling the workers.
_BATCHES_AHEAD = 512


def given_engine(engine: Engine | None) -> Engine:
    return Engine() if engine is None else instance("engine", engine, Engine)


def spread(
    task: Callable[[Engine, Item], T],
    batches: Iterator[list[Item]],
    engine: Engine | None,
    jobs: int | None,
    executor: Executor | None,
) -> Generator[T, None, None]:
    """Yields `task` of each item, in order, each done by a cleared copy of `engine`."""
    engine = given_engine(engine)
    jobs = job_count(jobs, engine)
    if executor is None:
        return _on_threads(_Crew(task, engine), batches, jobs)
    if not hasattr(executor, "submit"):
        raise wrong_type("executor", "an Executor", executor)
    return _in_order(executor, partial(_run_on_copy, task, engine), batches)


def job_count(jobs: int | None, engine: Engine) -> int:
    """`jobs`, or as many copies of `engine` as fill the cores."""
    if jobs is not None:
        return whole_number("jobs", jobs, 1, 1024)
    usable = getattr(os, "sched_getaffinity", None)
    return max(1, (len(usable(0)) if usable else os.cpu_count() or 1) // engine.threads)


def _on_threads(
    crew: _Crew[Item, T], batches: Iterator[list[Item]], jobs: int
) -> Generator[T, None, None]:
    from flipstakes._support.threads import DaemonThreads

    atexit.register(crew.dismiss)  # for a generator that is neither finished nor closed
    try:
        with DaemonThreads(jobs) as threads:
            try:
                yield from _in_order(threads, crew.run, batches)
            finally:
                crew.dismiss()
    finally:
        atexit.unregister(crew.dismiss)


def _in_order(
    executor: Executor, run: Callable[[list[Item]], list[T]], batches: Iterator[list[Item]]
) -> Generator[T, None, None]:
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
        self._process = os.getpid()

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
        # A forked child has none of the threads, and would wait for ever.
        while self._process == os.getpid() and (busy := list(self._busy)):
            for thread in busy:
                self._engines[thread].stop()
            sleep(0.001)
