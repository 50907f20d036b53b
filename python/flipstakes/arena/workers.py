"""Where games are played: in this process, in processes of our own, or on any executor."""

import os
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from flipstakes._support.arguments import whole_number
from flipstakes._support.cluster import connected
from flipstakes._support.pool import wait_for
from flipstakes._support.process_pool import ProcessPool
from flipstakes.arena.referee import Batch, Fixture, Referee

MAX_JOBS = 1024

Submit: TypeAlias = Callable[[list[Fixture]], Future[Batch]]


class Workers(NamedTuple):
    submit: Submit
    slots: Callable[[], int]
    """How many batches can be played at once."""


@contextmanager
def open_workers(
    make_referee: Callable[[], Referee[Any]],
    jobs: int | None,
    executor: Executor | None,
    cluster: str | None,
) -> Iterator[Workers]:
    if jobs is not None:
        jobs = whole_number("jobs", jobs, 1, MAX_JOBS)
    if cluster is not None and executor is not None:
        raise ValueError("give a cluster or an executor, not both")
    with ExitStack() as stack:
        if cluster is not None:
            executor, slots = stack.enter_context(connected(cluster))
            yield Workers(stack.enter_context(_on_executor(make_referee, executor)), slots)
        elif executor is not None:
            submit = stack.enter_context(_on_executor(make_referee, executor))
            yield Workers(submit, lambda: jobs or os.cpu_count() or 1)
        elif jobs is None or jobs == 1:
            referee = stack.enter_context(closing(make_referee()))
            yield Workers(partial(_play_here, referee), lambda: 1)
        else:
            pool = stack.enter_context(closing(ProcessPool(make_referee, jobs)))
            yield Workers(partial(pool.submit, "play_batch"), lambda: jobs)


def _play_here(referee: Referee[Any], fixtures: list[Fixture]) -> Future[Batch]:
    played: Future[Batch] = Future()
    played.set_result(referee.play_batch(fixtures))
    return played


@contextmanager
def _on_executor(make_referee: Callable[[], Referee[Any]], executor: Executor) -> Iterator[Submit]:
    """The block ends only when no batch is running, so no player outlives the match."""
    pickled = pickle.dumps(make_referee)
    running: list[Future[Batch]] = []

    def submit(fixtures: list[Fixture]) -> Future[Batch]:
        future = executor.submit(_play_alone, pickled, fixtures)
        running[:] = [*(each for each in running if not each.done()), future]
        return future

    try:
        yield submit
    finally:
        for future in [each for each in running if not each.cancel()]:
            wait_for(future)


def _play_alone(pickled_referee: bytes, fixtures: list[Fixture]) -> Batch:
    """Nothing tells an executor's workers that a match is over, so each batch ends its players."""
    began = time.perf_counter()
    with closing(pickle.loads(pickled_referee)()) as referee:
        batch: Batch = referee.play_batch(fixtures)
    return batch._replace(start_seconds=time.perf_counter() - began - batch.seconds)
