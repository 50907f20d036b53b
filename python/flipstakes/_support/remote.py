"""An object that lives in a Python process of its own, where a crash or a hang can be survived."""

import pickle
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from flipstakes._support import remote_host, spares
from flipstakes._support.process import OUTPUT_LIMIT, Child, ChildError, Stream
from flipstakes._support.remote_host import CAN_FORK, LENGTH, frame

_BOOT = (
    "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    f"import {remote_host.__name__} as host; host.serve({{!r}})"
)


class RemoteObject:
    """The object is made at its first call, and its `close` method is called at the end.

    `preloads` are given for an object that runs a user's code, and name the modules that it is
    sure to need. It gets an interpreter that no other object has touched. Without them, the object
    is ours, and its process may go on to serve another. `on_print` gets all that it prints.
    """

    def __init__(
        self,
        make: Callable[[], object],
        preloads: tuple[str, ...] | None = None,
        environment: Mapping[str, str] | None = None,
        on_print: Callable[[bytes], None] | None = None,
    ) -> None:
        def listen(stream: Stream, data: bytes) -> None:
            if on_print and stream == "stderr":
                on_print(data)

        self._unsent = frame(make)
        self._preloads, self._inherited = preloads, spares.surroundings()
        # Only the end of a process shows that all of its prints have arrived.
        self._may_be_kept = not environment and not on_print and (preloads is None or CAN_FORK)
        self._is_busy = self._is_closed = False
        self._lock = threading.Lock()
        command = [sys.executable, "-c", _BOOT.format(preloads), *map(str, sys.path)]
        limit = None if preloads is None else OUTPUT_LIMIT
        spare = spares.take(preloads) if self._may_be_kept else None
        self._child = spare or Child(command, None, limit, environment, listen, only_answers=True)

    def call(self, method: str, *arguments: object, timeout: float | None) -> Any:
        """Returns or raises what the method does. Raises `ChildError` if the process fails."""
        with self._lock:
            if self._is_closed:
                raise ChildError("crash", "was closed")
            self._is_busy = True
        reply = self._exchange(method, arguments, timeout)
        self._is_busy = False
        value, error = pickle.loads(reply)
        if error is not None:
            raise error
        return value

    def interrupt(self) -> None:
        """Makes a call that is under way unwind, so that the object still gets closed."""
        with self._lock:
            if self._is_busy:
                self._is_busy = self._may_be_kept = False
                self._child.interrupt()

    def close(self) -> None:
        with self._lock:
            if self._is_closed:
                return
            self._is_closed, is_busy = True, self._is_busy
        is_kept = False
        try:
            is_kept = not is_busy and self._may_be_kept and self._vacate()
        finally:
            if is_kept:
                self._child.forget_errors()
                spares.keep(self._child, self._preloads, self._inherited)
            else:
                self._child.close(0 if is_busy else spares.SECONDS_TO_CLOSE)

    def _vacate(self) -> bool:
        """Closes the object, and tells whether it has left no process behind."""
        with suppress(ChildError):
            self._exchange(None, (), spares.SECONDS_TO_CLOSE)
            return self._preloads is None or self._child.is_alone()
        return False

    def _exchange(
        self, method: str | None, arguments: tuple[object, ...], timeout: float | None
    ) -> bytes:
        self._child.send(self._unsent + frame((method, arguments)), timeout)
        self._unsent = b""
        return self._child.read(*LENGTH.unpack(self._child.read(LENGTH.size)))
