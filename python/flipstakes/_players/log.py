"""A player's log: each line to and from it, and all that it prints, with the time."""

import re
import threading
import time
from collections import deque
from functools import lru_cache
from pathlib import Path

from flipstakes._support.process import Stream
from flipstakes._support.text import printable

_MARKS = {"stdin": ">", "stdout": "<", "stderr": "!"}
_LONGEST_LINE = 1 << 16
_SECONDS_BETWEEN_WRITES = 0.25
_MOST_WAITING = 2048
"""In pieces, or bytes of one: a flood is written at once, so it cannot fill the memory."""


def log_file(folder: Path, number: int, name: str) -> Path:
    return folder / f"{number}-{re.sub(r'[^A-Za-z0-9=+]+', '_', name)[:60].strip('_')}.log"


class Log:
    """Any thread may write. Workers share the file, so each line has its game and is never split.

    Lines wait a moment and go to the file together, which keeps that work off a player's clock.
    """

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self.game = "-"
        self._path = path
        self._file = path.open("ab", buffering=0)
        self._lock = threading.RLock()
        self._waiting: deque[tuple[int, str, str, bytes | str]] = deque()
        self._unfinished: dict[str, bytes] = {}
        self._error: OSError | None = None
        self._closed = threading.Event()
        self._writer = threading.Thread(target=self._write_often, daemon=True)
        self._writer.start()

    def hear(self, stream: Stream, data: bytes) -> None:
        self._waiting.append((time.time_ns(), self.game, _MARKS[stream], data))
        if len(data) > _MOST_WAITING or len(self._waiting) > _MOST_WAITING:
            self._write_waiting()

    def write(self, mark: str, line: str) -> None:
        self._waiting.append((time.time_ns(), self.game, mark, line))

    def flush(self) -> None:
        """Writes all, even what lacks a line ending, and raises any error that writing has met."""
        with self._lock:
            self._write_waiting()
            self._waiting += [(time.time_ns(), self.game, mark, b"\n") for mark in self._unfinished]
            self._write_waiting()
        if error := self._error:
            self._error = None
            raise OSError(error.errno, error.strerror, str(self._path))

    def close(self) -> None:
        self._closed.set()
        self._writer.join()
        with self._lock, self._file:
            self.flush()

    def _write_often(self) -> None:
        while not self._closed.wait(_SECONDS_BETWEEN_WRITES):
            self._write_waiting()

    def _write_waiting(self) -> None:
        with self._lock:
            parts = []
            for _ in range(len(self._waiting)):
                nanoseconds, game, mark, data = self._waiting.popleft()
                second, fraction = divmod(nanoseconds // 1000, 10**6)
                start = f"{_stamp(second)}.{fraction:06} game {game} {mark} "
                for line in [data] if isinstance(data, str) else self._lines(mark, data):
                    parts.append(f"{start}{printable(line)}\n")
            try:
                if parts and not self._file.closed:
                    self._file.write("".join(parts).encode())
            except OSError as error:  # This may be a thread that has nobody to tell.
                self._error = error

    def _lines(self, mark: str, data: bytes) -> list[str]:
        *lines, rest = (self._unfinished.pop(mark, b"") + data).split(b"\n")
        if len(rest) > _LONGEST_LINE:
            lines.append(rest)
        elif rest:
            self._unfinished[mark] = rest
        stripped = (line.rstrip(b"\r") for line in lines)
        return [line.decode(errors="backslashreplace") for line in stripped if line]


@lru_cache(maxsize=1)
def _stamp(second: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(second))
