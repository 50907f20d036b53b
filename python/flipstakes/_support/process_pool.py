"""Worker processes for the pool of work, each of which keeps one object from task to task."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from flipstakes._support.pool import Threads
from flipstakes._support.process import ChildError
from flipstakes._support.remote import RemoteObject


class ProcessPool:
    """Unlike `multiprocessing`, these need no `__main__` guard and die with their parent.

    A worker that dies is replaced, and its task is tried once more. The next pool reuses them.
    """

    def __init__(self, make: Callable[[], object], jobs: int) -> None:
        self._make = make
        self._threads = Threads(jobs)
        self._workers: dict[int, RemoteObject] = {}  # by the thread that waits on each
        self._lock = threading.Lock()
        self._is_closed = False

    def submit(self, method: str, *arguments: object) -> Future[Any]:
        """Calls a method of the object in the next worker that is free."""
        return self._threads.submit(self._call, method, arguments)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            workers = list(self._workers.values())
        for worker in workers:
            worker.interrupt()
        for worker in workers:
            worker.close()
        self._threads.shutdown()

    def _call(self, method: str, arguments: tuple[object, ...], retries: int = 1) -> Any:
        thread = threading.get_ident()
        with self._lock:
            if self._is_closed:
                raise RuntimeError("the workers have been closed")
            if thread not in self._workers:
                self._workers[thread] = RemoteObject(self._make)
            worker = self._workers[thread]
        try:
            return worker.call(method, *arguments, timeout=None)
        except ChildError as error:
            worker.close()
            with self._lock:
                del self._workers[thread]
            if not retries:
                raise RuntimeError(f"a worker process {error.detail}") from None
            return self._call(method, arguments, retries - 1)
