"""A Dask cluster as an executor for the pool of work."""

import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from flipstakes._core import StopToken

T = TypeVar("T")

_CONNECT_SECONDS = 10
_SECONDS_BETWEEN_COUNTS = 2
_SECONDS_BETWEEN_LOOKS = 0.2
_PAUSES_AT = 0.8
"""Dask pauses a worker that uses this share of its memory, and nothing then wakes it."""
_MEGABYTES_OF_A_WORKER = 200


@contextmanager
def connected(address: str) -> Iterator[Executor]:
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
            yield client.get_executor(pure=False)
        except distributed.KilledWorker:
            raise RuntimeError(f"one batch killed several workers of {address}") from None
        except Exception as error:  # Dask reports a lost scheduler in many ways
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise ConnectionError(f"lost contact with the Dask scheduler at {address}") from None


def client_and_executor(given: Any) -> tuple[Any, Executor]:
    """Dask's client, if it is Dask's. A client has `submit` too, but is no executor."""
    if hasattr(given, "get_executor"):
        return given, given.get_executor(pure=False)
    client = getattr(given, "_client", None)
    return client if hasattr(client, "scheduler_info") else None, given


@contextmanager
def watched(client: Any, megabytes: int) -> Iterator[Callable[[], int]]:
    """Gives the count of the cluster's threads, which follows workers as they join and leave.

    It first refuses tasks of so many `megabytes` that they would pause a worker.
    """
    workers, has_ended = _workers(client), threading.Event()
    for each in workers:
        limit = (each.get("memory_limit") or 0) >> 20
        needed = each["nthreads"] * megabytes + _MEGABYTES_OF_A_WORKER
        if megabytes and limit and needed > _PAUSES_AT * limit:
            raise ValueError(
                f"the Dask worker {each['name']} would need {needed:,} MB, with a table of "
                f"{megabytes:,} MB a thread, and pauses at {_PAUSES_AT * limit:,.0f}; "
                "use a smaller table, or raise its --memory-limit"
            )

    def watch() -> None:
        nonlocal workers
        has_warned = False
        with suppress(Exception):  # The tasks report a lost scheduler.
            while not has_ended.wait(_SECONDS_BETWEEN_COUNTS):
                workers = _workers(client)
                is_stuck = {each.get("status") for each in workers} == {"paused"}
                if is_stuck and not has_warned:
                    message = "every Dask worker is paused, as it is short of memory; waiting"
                    warnings.warn(message, stacklevel=1)
                has_warned = is_stuck

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield lambda: max(1, sum(each["nthreads"] for each in workers))
    finally:
        has_ended.set()


def _workers(client: Any) -> list[dict[str, Any]]:
    return list(client.scheduler_info(n_workers=-1).get("workers", {}).values())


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
