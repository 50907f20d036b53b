"""Reads a child's pipe with a deadline, in the caller's own thread."""

import queue
import select
import sys
import threading
from collections.abc import Callable
from typing import IO

CAN_POLL = sys.platform != "win32"


class PolledPipe:
    """It reads like a queue of chunks, of which an empty one is the last."""

    def __init__(self, pipe: IO[bytes] | None) -> None:
        if sys.platform == "win32" or not pipe:
            raise OSError("the pipe cannot be polled")
        self._pipe: IO[bytes] = pipe
        poller = select.poll()
        poller.register(pipe, select.POLLIN)
        self._wait: Callable[[float], object] = poller.poll
        self._reading: threading.Lock = threading.Lock()

    def get(self, timeout: float) -> bytes:
        with self._reading:
            if self._pipe.closed:
                return b""
            if not self._wait(1000 * timeout):
                raise queue.Empty
            return self._pipe.read(1 << 16)

    def close(self) -> None:
        """Any thread may. It waits for a reader, so that the descriptor is not reused under it."""
        with self._reading:
            self._pipe.close()
