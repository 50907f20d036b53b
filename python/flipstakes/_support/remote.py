"""An object that lives in a Python process of its own, where a crash or a hang can be survived."""

import os
import pickle
import signal
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from flipstakes._support.process import OUTPUT_LIMIT, Child

_LENGTH = struct.Struct("<Q")
_BOOT = (
    f"import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; import {__name__} as m; m.serve()"
)
_SECONDS_TO_CLOSE = 2


class RemoteObject:
    """The object is made at its first call, and its `close` method is called at the end."""

    def __init__(self, make: Callable[[], object], output_limit: int | None = OUTPUT_LIMIT) -> None:
        self._unsent = _frame(make)
        command = [sys.executable, "-c", _BOOT, *map(str, sys.path)]
        self._child = Child(command, output_limit=output_limit)
        self._is_busy = False

    def call(self, method: str, *arguments: object, timeout: float | None) -> Any:
        """Returns or raises what the method does. Raises `ChildError` if the process fails."""
        self._is_busy = True
        self._child.send(self._unsent + _frame((method, arguments)), timeout)
        self._unsent = b""
        (length,) = _LENGTH.unpack(self._child.read(_LENGTH.size))
        reply = self._child.read(length)
        self._is_busy = False
        value, error = pickle.loads(reply)
        if error is not None:
            raise error
        return value

    def interrupt(self) -> None:
        """Makes a call that is under way unwind, so that the object still gets closed."""
        if self._is_busy:
            self._is_busy = False
            self._child.interrupt()

    def close(self) -> None:
        self._child.close(0 if self._is_busy else _SECONDS_TO_CLOSE)


def serve() -> None:
    """The main function of the other process."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever the object reads or prints, even from C, must not touch the two pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    target: Any = None
    with suppress(EOFError, KeyboardInterrupt), requests, replies:
        make = _next_frame(requests)
        try:
            while True:
                request = _next_frame(requests)
                try:
                    target = target or pickle.loads(make)()
                    method, arguments = pickle.loads(request)
                    reply = _frame((getattr(target, method)(*arguments), None))
                except Exception as error:
                    reply = _frame((None, error))
                replies.write(reply)
                replies.flush()
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            if target:
                target.close()


def _frame(value: object) -> bytes:
    data = pickle.dumps(value)
    return _LENGTH.pack(len(data)) + data


def _next_frame(stream: IO[bytes]) -> bytes:
    if len(header := stream.read(_LENGTH.size)) < _LENGTH.size:
        raise EOFError
    return stream.read(*_LENGTH.unpack(header))
