"""A Dask cluster as an executor for the pool of work."""

import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any, NamedTuple

_CONNECT_SECONDS = 10
_SECONDS_BETWEEN_COUNTS = 2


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
