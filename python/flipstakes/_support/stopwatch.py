"""Measures time without the spans in which this process was suspended.

No signal tells of a sleeping laptop or a frozen container. So a thread ticks, and a long gap
between two ticks, in which the process did no work either, counts as a suspension.
"""

import os
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter, process_time

from flipstakes._core import StopToken

_TICK = 0.05
_LEAST_GAP = 0.15


class _Ticker:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.threads = 0
        self.last = perf_counter(), process_time()
        self.gaps: deque[tuple[float, float]] = deque(maxlen=1000)  # each one's end and length
        self.alarms: dict[StopToken, tuple[float, float]] = {}  # each one's start and length

    def tick(self, joining: int = 0) -> None:
        with self.lock:
            (then, work_then), self.last = self.last, (perf_counter(), process_time())
            now, work = self.last
            if self.threads and (gap := now - then - (work - work_then)) > _LEAST_GAP:
                self.gaps.append((now, gap))
            self.threads += joining

    def run(self, done: threading.Event) -> None:
        while not done.wait(_TICK):
            self.tick()
            for token, (began, seconds) in self.alarms.copy().items():
                if seconds_since(began) > seconds:
                    token.stop()


_ticker = _Ticker()
if hasattr(os, "register_at_fork"):  # A forked child has none of the ticking threads.
    os.register_at_fork(after_in_child=lambda: _Ticker.__init__(_ticker))


@contextmanager
def ticking() -> Iterator[None]:
    """Only inside this block are suspensions noticed, and do alarms go off."""
    done = threading.Event()
    thread = threading.Thread(target=_ticker.run, args=(done,), daemon=True)
    _ticker.tick(joining=1)
    try:
        thread.start()
        yield
    finally:
        _ticker.tick(joining=-1)
        done.set()


def seconds_since(began: float) -> float:
    """`began` is a reading of `perf_counter`."""
    seconds = perf_counter() - began
    if seconds <= _LEAST_GAP:
        return seconds
    _ticker.tick()  # The ticking thread may not yet have woken from the same suspension.
    with _ticker.lock:
        seconds -= sum(min(gap, end - began) for end, gap in _ticker.gaps if end > began)
    return max(seconds, 0.0)


@contextmanager
def alarm(seconds: float) -> Iterator[StopToken]:
    """A token that stops itself at the first tick after so many seconds."""
    _ticker.alarms[token := StopToken()] = perf_counter(), seconds
    try:
        yield token
    finally:
        del _ticker.alarms[token]
