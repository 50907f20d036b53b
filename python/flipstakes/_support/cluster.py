"""A Dask cluster as an executor for the pool of work."""

import os
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from flipstakes._core import StopToken

T = TypeVar("T")

_CONNECT_SECONDS = 10
_SECONDS_BETWEEN_COUNTS = 2
_SECONDS_BETWEEN_LOOKS = 0.2


class Cluster(NamedTuple):
    executor: Executor
    slots: Callable[[], int]
    """How many tasks its workers can now run at once."""


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        import distributed
    except ImportError:
        raise ImportError(
            "a cluster needs Dask: install Flipstakes with its `cluster` extra, "
            "as in pip install '.[cluster]'"
        ) from None
    if not address.strip():  # Dask would start a cluster of its own
        raise ValueError("the cluster's address is empty")
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise ConnectionError(f"no Dask scheduler answers at {address}") from None
    with client:
        if not client.nthreads():
            warnings.warn(f"the scheduler at {address} has no workers yet; waiting", stacklevel=1)
        try:
            yield Cluster(client.get_executor(pure=False), _ThreadCount(client))
        except distributed.KilledWorker:
            raise RuntimeError(f"one batch killed several workers of {address}") from None
        except Exception as error:  # Dask reports a lost scheduler in many ways
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise ConnectionError(f"lost contact with the Dask scheduler at {address}") from None


def slots_of(executor: Executor) -> Callable[[], int]:
    """How many tasks `executor` can now run at once: Dask tells, and others get one for a core."""
    client = getattr(executor, "_client", None)
    return _ThreadCount(client) if hasattr(client, "nthreads") else lambda: os.cpu_count() or 1


def until_cancelled(task: Callable[..., T], *arguments: object) -> T:
    """Calls `task`. On a Dask worker, its searches end once no client wants the result.

    Dask cannot interrupt a running task: it only marks it, and waits for it to return.
    """
    try:
        worker = sys.modules["distributed"].get_worker()
        state = worker.state.tasks[worker.get_current_task()]
    except (KeyError, ValueError):  # this is no Dask worker
        return task(*arguments)
    token, has_ended = StopToken(), threading.Event()

    def watch() -> None:
        while not has_ended.wait(_SECONDS_BETWEEN_LOOKS):
            if state.state == "cancelled":
                token.stop()

    threading.Thread(target=watch, daemon=True).start()
    try:
        result = token.run(task, *arguments)
    finally:
        has_ended.set()
    if token.is_stopped:  # Dask would give the cut-off result to a client that asks again
        raise sys.modules["distributed"].Reschedule
    return result


class _ThreadCount:
    """Follows the cluster as workers join and leave."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._count = 1
        self._due = 0.0

    def __call__(self) -> int:
        if time.monotonic() >= self._due:
            self._count = max(1, sum(self._client.nthreads().values()))
            self._due = time.monotonic() + _SECONDS_BETWEEN_COUNTS
        return self._count
