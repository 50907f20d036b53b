"""An analysis that runs in the background, and hands over its results after each depth."""

from __future__ import annotations

import atexit
import os
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from typing import NamedTuple, Self, TypeAlias

from flipstakes._core import StopToken
from flipstakes._core.othello import SearchResult
from flipstakes._support.pool import awaited
from flipstakes.othello._rows import results_html

_Results: TypeAlias = list[SearchResult]
_Search: TypeAlias = Callable[[Callable[[_Results], None], StopToken], _Results]


class _Depth(NamedTuple):
    """A link in the chain of results. The future after the last one holds None, or an error."""

    results: _Results
    next: Future[_Depth | None]


class _Worker(threading.Thread):
    """It holds no reference to its `Analysis`, so one that is dropped can stop it."""

    def __init__(self, engine: object, search: _Search, running: set[StopToken]) -> None:
        super().__init__(name="flipstakes-analysis", daemon=True)
        self.engine, self.opener = engine, threading.current_thread()
        self.token, self.results = StopToken(), _Results()
        self.coming, self.ended = _pending(), _pending()
        self.error: BaseException | None = None
        self._search, self._running = search, running

    def run(self) -> None:
        try:
            found = self._search(self._publish, self.token)
            if found and not self.results:  # a finished game has no depths
                self._publish(found)
            self.results = found or self.results
        except BaseException as error:
            self.error = error
        self._running.discard(self.token)
        _under_way.discard(self)
        self.engine = None
        del self._search
        self.coming.set_result(None)
        self.ended.set_result(None)

    def _publish(self, results: _Results) -> None:
        self.results, link, self.coming = results, self.coming, _pending()
        link.set_result(_Depth(results, self.coming))


_under_way: set[_Worker] = set()
# Tasks and `asyncio.to_thread` inherit this, so they too count as inside the analysis.
_opened: ContextVar[tuple[_Worker, ...]] = ContextVar("flipstakes_analyses", default=())


class Analysis:
    """What `Engine.analysis` returns. `for` and `async for` yield the results of each depth.

    It ends at its limit, on `stop()`, on leaving its `with` block, or when the task that waits for
    it is cancelled.
    """

    __module__ = "flipstakes.othello"

    _worker: _Worker
    _next: Future[_Depth | None]

    @classmethod
    def _start(cls, engine: object, search: _Search, running: set[StopToken]) -> Self:
        self = cls()
        self._worker = worker = _Worker(engine, search, running)
        self._next = worker.coming
        running.add(worker.token)
        _under_way.add(worker)
        _opened.set((*(each for each in _opened.get() if each in _under_way), worker))
        weakref.finalize(self, worker.token.stop)
        try:
            worker.start()
        except RuntimeError:
            _under_way.discard(worker)
            raise
        return self

    @property
    def results(self) -> list[SearchResult]:
        """The latest results, best first. Empty until the first depth is done."""
        return list(self._worker.results)

    def stop(self) -> None:
        """Ends the analysis and waits for that, so `results` are final. Any thread may call it."""
        self._worker.token.stop()
        self._worker.ended.result()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> list[SearchResult]:
        try:
            depth = awaited(self._next)
        except BaseException:  # Ctrl-C
            self._worker.token.stop()
            raise
        return self._take(depth, StopIteration)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> list[SearchResult]:
        from asyncio import wrap_future

        try:
            depth = await wrap_future(self._next)
        except BaseException:  # the task was cancelled
            self._worker.token.stop()
            raise
        return self._take(depth, StopAsyncIteration)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self.stop()
        if kind is None:
            self._raise_failure()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, *_: object) -> None:
        from asyncio import wrap_future

        self._worker.token.stop()
        await wrap_future(self._worker.ended)
        self.__exit__(kind)

    def _repr_html_(self) -> str:
        return results_html(self.results)

    def _take(self, depth: _Depth | None, end: type[Exception]) -> list[SearchResult]:
        if depth is None:
            self._raise_failure()
            raise end
        self._next = depth.next
        return list(depth.results)

    def _raise_failure(self) -> None:
        error, self._worker.error = self._worker.error, None
        if error:
            raise error


def refuse_if_open(engine: object, would_block: bool) -> None:
    """A search that waited for an analysis which only its caller can end would wait for ever."""
    for worker in _under_way.copy():
        is_own = worker in _opened.get()
        is_own |= would_block and worker.opener is threading.current_thread()
        if is_own and worker.engine is engine and not worker.token.is_stopped:
            raise RuntimeError("this engine is busy: its own analysis is open; stop that first")


def _pending() -> Future[_Depth | None]:
    """A future that a cancelled task cannot cancel, as the worker is going to fill it."""
    future: Future[_Depth | None] = Future()
    future.set_running_or_notify_cancel()
    return future


@atexit.register
def _stop_all() -> None:
    for worker in _under_way.copy():
        worker.token.stop()


def _fail_all() -> None:
    """A forked child has none of the threads, so its copies of their analyses would never end."""
    for worker in _under_way.copy():
        worker.error = RuntimeError(
            "the analysis belongs to the process that this one was forked from"
        )
        for future in (worker.coming, worker.ended):
            if not future.done():
                future.set_result(None)
    _under_way.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_fail_all)
