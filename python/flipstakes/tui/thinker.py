"""Thinking in the background, so that the screen never waits for it."""

import threading
from collections.abc import Callable
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Post: TypeAlias = Callable[[Callable[[], None]], None]
"""Has the screen's thread make a call. Any thread may use it."""

_SECONDS_TO_CLOSE = 0.5


class Unwanted(Exception):  # noqa: N818
    """Unwinds a job that was cancelled."""


class Job:
    """One piece of work, as that work sees itself."""

    def __init__(self, post: Post) -> None:
        self.cancelled = threading.Event()
        self._post = post

    def report(self, receive: Callable[[T], None], value: T) -> None:
        """Hands a value to the screen's thread, unless the job is cancelled before it arrives."""
        self.pause(0)
        self._post(lambda: None if self.cancelled.is_set() else receive(value))

    def pause(self, seconds: float) -> None:
        if self.cancelled.wait(max(seconds, 0)):
            raise Unwanted


class Thinker:
    """Runs one job at a time. A new job cancels the last, whose results are never seen."""

    def __init__(
        self, post: Post, fail: Callable[[Exception], None], stop: Callable[[], None] = lambda: None
    ) -> None:
        """`stop` hurries a cancelled job to its end."""
        self._post, self._fail, self._stop = post, fail, stop
        self._job = Job(post)
        self._turn = threading.Lock()

    def start(self, work: Callable[[Job], T], done: Callable[[T], None]) -> None:
        self.cancel()
        self._job = Job(self._post)
        # A daemon, as quitting must not wait for a long search.
        threading.Thread(target=self._run, args=(self._job, work, done), daemon=True).start()

    def cancel(self) -> None:
        self._job.cancelled.set()
        self._stop()

    def close(self) -> None:
        self.cancel()
        if self._turn.acquire(timeout=_SECONDS_TO_CLOSE):
            self._turn.release()

    def _run(self, job: Job, work: Callable[[Job], T], done: Callable[[T], None]) -> None:
        with self._turn:
            try:
                job.pause(0)
                job.report(done, work(job))
            except Exception as error:
                if not job.cancelled.is_set():
                    failure = error
                    self._post(lambda: None if job.cancelled.is_set() else self._fail(failure))
