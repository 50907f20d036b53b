"""Thinking in a thread, so that a view never waits for it."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeAlias, TypeVar

from flipstakes._core import StopToken

T = TypeVar("T")
Post: TypeAlias = Callable[[Callable[[], None]], None]
"""Has the view's thread make a call. Any thread may use it."""

_SECONDS_TO_CLOSE = 0.5


class Job:
    """One piece of work, as that work sees itself. Its searches run under `stop`."""

    def __init__(self, post: Post) -> None:
        self.stop = StopToken()
        self._cancelled = threading.Event()
        self._post = post

    def cancel(self) -> None:
        self._cancelled.set()
        self.stop.stop()

    def report(self, receive: Callable[[T], None], value: T) -> None:
        """Hands a value to the view's thread, unless the job is cancelled before it arrives."""
        if not self._cancelled.is_set():
            self._post(lambda: None if self._cancelled.is_set() else receive(value))

    def wait(self, seconds: float = 0) -> None:
        """Unwinds the work as soon as the job is cancelled."""
        if self._cancelled.wait(max(seconds, 0)):
            raise CancelledError


class Thinker:
    """Runs one job at a time. A new job cancels the last, whose results are never seen."""

    def __init__(self, post: Post, fail: Callable[[Exception], None]) -> None:
        self._post, self._fail = post, fail
        self._job = Job(post)
        self._turn = threading.Lock()

    def start(self, work: Callable[[Job], T], done: Callable[[T], None]) -> None:
        self.cancel()
        self._job = Job(self._post)
        # It is a daemon, as quitting must not wait for a player that ignores the token.
        threading.Thread(target=self._run, args=(self._job, work, done), daemon=True).start()

    def cancel(self) -> None:
        self._job.cancel()

    def close(self) -> None:
        self.cancel()
        if self._turn.acquire(timeout=_SECONDS_TO_CLOSE):
            self._turn.release()

    def _run(self, job: Job, work: Callable[[Job], T], done: Callable[[T], None]) -> None:
        with self._turn:
            try:
                job.wait()
                job.report(done, job.stop.run(work, job))
            except Exception as error:
                job.report(self._fail, error)
