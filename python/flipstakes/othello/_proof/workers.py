"""Where a proof's jobs run: a thread, processes or an executor. Each worker keeps its table."""

import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple

from flipstakes._core.othello import Board, Searcher, SearchResult
from flipstakes._support.cluster import slots_of, until_cancelled
from flipstakes._support.pool import Threads
from flipstakes._support.process_pool import ProcessPool
from flipstakes.othello._proof.checkpoint import Job

_kept = threading.local()


class Workers(NamedTuple):
    submit: Callable[[Board, Job], Future[SearchResult]]
    slots: Callable[[], int]
    """How many jobs can now run at once."""


@contextmanager
def started(
    searcher: Searcher, recipe: bytes, jobs: int | None, executor: Executor | None
) -> Iterator[Workers]:
    """`recipe` is the pickled engine of `searcher`, from which other processes make their own."""
    if executor is not None:
        slots = slots_of(executor) if jobs is None else lambda: jobs
        yield Workers(partial(executor.submit, until_cancelled, _answer_here, recipe), slots)
    elif jobs is not None and jobs > 1:
        with closing(ProcessPool(partial(_Worker, recipe), jobs)) as pool:
            yield Workers(partial(pool.submit, "answer"), lambda: jobs)
    else:
        with Threads(1) as thread:
            yield Workers(partial(thread.submit, searcher.answer), lambda: 1)


class _Worker:
    def __init__(self, recipe: bytes) -> None:
        self.recipe = recipe
        self._searcher: Searcher = pickle.loads(recipe)._searcher

    def answer(self, root: Board, job: Job) -> SearchResult:
        return self._searcher.answer(root, job)

    def close(self) -> None:
        del self._searcher


def _answer_here(recipe: bytes, root: Board, job: Job) -> SearchResult:
    """An executor has no place for state, so each of its threads keeps its latest engine."""
    worker: _Worker | None = getattr(_kept, "worker", None)
    if worker is None or worker.recipe != recipe:
        worker = _kept.worker = _Worker(recipe)
    return worker.answer(root, job)
