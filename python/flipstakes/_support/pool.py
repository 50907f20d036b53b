"""The one pool of work: tasks go to our own threads or to any executor, and come back in order."""

import atexit
import os
import queue
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import Any, TypeVar

from flipstakes._core import StopToken

Item = TypeVar("Item")
T = TypeVar("T")

# So many tasks may wait behind a slow one, in all or for each slot, before the workers go idle.
_MOST_AHEAD = 512
_AHEAD_FOR_A_SLOT = 32
SECONDS_A_WAIT = 0.2
"""On Windows, Ctrl-C cannot break into a wait, so each one is short."""


def usable_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def wait_for(future: Future[T]) -> None:
    while not future.done():
        wait([future], SECONDS_A_WAIT)


def awaited(future: Future[T]) -> T:
    """Its result."""
    wait_for(future)
    return future.result()


def in_order(
    submit: Callable[[Item], Future[T]],
    items: Iterable[Item],
    slots: Callable[[], int] | None = None,
) -> Generator[T, None, None]:
    """Submits each item and yields the results in order. Closing it cancels what has not begun.

    An item is drawn only once there is room for it, so it may depend on the results so far. `slots`
    tells how many tasks can now run at once; with it, just one more is queued behind each.
    """
    pending: deque[Future[T]] = deque()
    owner = os.getpid()

    def oldest() -> Iterator[T]:
        yield awaited(pending.popleft())
        if os.getpid() != owner:  # The workers did not come along, so the wait would never end.
            raise RuntimeError("this work belongs to the process that this one was forked from")

    try:
        for item in items:
            pending.append(submit(item))
            while pending:
                if pending[0].done() or (slots is None and len(pending) >= _MOST_AHEAD):
                    yield from oldest()
                elif slots is None:
                    break
                else:
                    running, room = [each for each in pending if not each.done()], slots()
                    if len(running) < 2 * room and len(pending) < _AHEAD_FOR_A_SLOT * room:
                        break
                    wait(running, SECONDS_A_WAIT, FIRST_COMPLETED)  # slots may come or go
        while pending:
            yield from oldest()
    finally:
        for future in pending:
            future.cancel()


class Threads(Executor):
    """Up to `most` threads, whose searches all end at shutdown, or else when the program does.

    `ThreadPoolExecutor` would do all its queued work at exit, before `atexit` could stop it.
    """

    def __init__(self, most: int) -> None:
        self.token = StopToken()
        self._most = most
        self._threads: list[threading.Thread] = []
        self._work: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]
        self._work = queue.SimpleQueue()
        atexit.register(self.shutdown)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if len(self._threads) < self._most:
            self._start_thread()
        future: Future[T] = Future()
        self._work.put((future, lambda: self.token.run(fn, *args, **kwargs)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self.token.stop()
        self._work.put(None)
        if wait and not sys.is_finalizing():  # by then the threads are frozen
            for thread in self._threads:
                thread.join()
        atexit.unregister(self.shutdown)

    def _start_thread(self) -> None:
        thread = threading.Thread(target=self._serve, daemon=True)
        try:
            thread.start()
        except RuntimeError:  # a thread that the system refuses only leaves more for the others
            if not self._threads:
                raise
            self._most = len(self._threads)
        else:
            self._threads.append(thread)

    def _serve(self) -> None:
        while work := self._work.get():
            future, call = work
            if self.token.is_stopped:
                future.cancel()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(call())
                except BaseException as error:
                    future.set_exception(error)
        self._work.put(None)  # for the next thread
