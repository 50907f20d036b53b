"""Where work runs: on the caller's thread, on threads or processes of ours, or on any executor.

Each worker has one object, such as a referee or an engine, and a task calls one of its methods.
"""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias

from flipstakes._support import cluster as dask
from flipstakes._support.arguments import MAX_JOBS, whole_number, wrong_type
from flipstakes._support.pool import Threads, usable_cores, wait_for

Make: TypeAlias = Callable[[], Any]
"""Makes a worker's object, which has a method `close`."""
Local: TypeAlias = Literal["caller", "threads", "processes"]

_IDLE_SECONDS = 30


class Workers(NamedTuple):
    submit: Callable[..., Future[Any]]
    """It takes the name of a method, and that method's arguments."""
    slots: Callable[[], int]
    """How many tasks can now run at once."""
    is_size_known: bool = True
    """An executor need not tell, and `slots` then counts our own cores."""
    drain: Callable[[], None] = lambda: None
    """Waits for the tasks that an executor has begun, which leaving the block does not."""


@contextmanager
def open_workers(
    make: Make,
    local: Local,
    jobs: int | None,
    executor: Executor | None = None,
    cluster: str | None = None,
    *,
    keeps_object: bool = False,
    megabytes: int = 0,
) -> Iterator[Workers]:
    """`local` says where `jobs` workers run if there is neither an executor nor a cluster.

    Nothing tells an executor that the work is over, so each task there makes and closes an object.
    With `keeps_object`, its threads keep theirs until they have been idle for a while.
    `megabytes` is the memory that one object needs.
    """
    jobs = None if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
    check_executor(executor)
    if cluster is not None and executor is not None:
        raise ValueError("give a cluster or an executor, not both")
    with ExitStack() as stack:
        if cluster is not None:
            executor = stack.enter_context(dask.connected(cluster))
        if executor is not None:
            task = (
                partial(_call_kept, os.urandom(8), make) if keeps_object else partial(_call, make)
            )
            yield stack.enter_context(_on_executor(task, executor, jobs, megabytes))
        elif local == "processes":
            from flipstakes._support.process_pool import ProcessPool

            pool = stack.enter_context(closing(ProcessPool(make, jobs or 1)))
            yield Workers(pool.submit, lambda: jobs or 1)
        elif local == "threads":
            yield stack.enter_context(_on_threads(make, jobs or 1))
        else:
            yield Workers(partial(_call_now, stack.enter_context(closing(make()))), lambda: 1)


def check_executor(executor: object) -> None:
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "an Executor", executor)


def _call_now(target: object, method: str, *arguments: object) -> Future[Any]:
    done: Future[Any] = Future()
    done.set_result(getattr(target, method)(*arguments))
    return done


@contextmanager
def _on_threads(make: Make, jobs: int) -> Iterator[Workers]:
    own = threading.local()
    with ExitStack() as targets, Threads(jobs) as threads:

        def call(method: str, *arguments: object) -> Any:
            if not hasattr(own, "target"):
                own.target = targets.enter_context(closing(make()))
            return getattr(own.target, method)(*arguments)

        yield Workers(partial(threads.submit, call), lambda: jobs)


@contextmanager
def _on_executor(
    task: Callable[..., Any], executor: Executor, jobs: int | None, megabytes: int
) -> Iterator[Workers]:
    running: list[Future[Any]] = []
    client, executor = dask.client_and_executor(executor)

    def submit(method: str, *arguments: object) -> Future[Any]:
        future = executor.submit(partial(dask.until_cancelled, task, method, *arguments))
        running[:] = [*(each for each in running if not each.done()), future]
        return future

    def drain() -> None:
        for future in [each for each in running if not each.cancel()]:
            wait_for(future)

    if client is None:
        yield Workers(submit, lambda: jobs or usable_cores(), jobs is not None, drain)
    else:
        with dask.watched(client, megabytes) as slots:
            yield Workers(submit, slots, True, drain)


def _call(make: Make, method: str, *arguments: object) -> Any:
    with closing(make()) as target:
        return getattr(target, method)(*arguments)


class _Kept(NamedTuple):
    work: bytes
    target: Any
    expiry: threading.Timer


_kept: dict[int, _Kept] = {}  # by thread


def _call_kept(work: bytes, make: Make, method: str, *arguments: object) -> Any:
    thread = threading.get_ident()
    if kept := _kept.pop(thread, None):
        kept.expiry.cancel()
        if kept.work != work:
            kept.target.close()
    target = kept.target if kept and kept.work == work else make()
    try:
        return getattr(target, method)(*arguments)
    finally:
        expiry = threading.Timer(_IDLE_SECONDS, _drop, [thread])
        expiry.daemon = True
        _kept[thread] = _Kept(work, target, expiry)
        expiry.start()


def _drop(thread: int) -> None:
    if kept := _kept.pop(thread, None):
        kept.target.close()
