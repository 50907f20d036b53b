"""A player's log: each line to and from it, and all that it prints, with the time."""

import re
import threading
import time
from pathlib import Path

from flipstakes._support.process import Stream
from flipstakes._support.text import printable

_MARKS = {"stdin": ">", "stdout": "<", "stderr": "!"}
_LONGEST_LINE = 1 << 16


def log_file(folder: Path, number: int, name: str) -> Path:
    return folder / f"{number}-{re.sub(r'[^A-Za-z0-9=+]+', '_', name)[:60].strip('_')}.log"


class Log:
    """Any thread may write. Workers share the file, so each line has its game and is one write."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self.game = "-"
        self._path = path
        self._file = path.open("ab", buffering=0)
        self._lock = threading.RLock()
        self._unfinished: dict[Stream, bytes] = {}
        self._second, self._stamp = 0, ""
        self._error: OSError | None = None

    def hear(self, stream: Stream, data: bytes) -> None:
        with self._lock:
            *lines, rest = (self._unfinished.pop(stream, b"") + data).split(b"\n")
            if len(rest) > _LONGEST_LINE:
                lines.append(rest)
            elif rest:
                self._unfinished[stream] = rest
            texts = (line.rstrip(b"\r").decode(errors="backslashreplace") for line in lines)
            self.write(_MARKS[stream], *filter(None, texts))

    def write(self, mark: str, *lines: str) -> None:
        with self._lock:
            second, fraction = divmod(time.time_ns() // 1000, 10**6)
            if second != self._second:
                self._second = second
                self._stamp = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(second))
            start = f"{self._stamp}.{fraction:06} game {self.game} {mark} "
            text = "".join([f"{start}{printable(line)}\n" for line in lines])
            try:
                if text and not self._file.closed:
                    self._file.write(text.encode())
            except OSError as error:  # This may be a thread that has nobody to tell.
                self._error = error

    def flush(self) -> None:
        """Writes what lacks a line ending, and raises any error that writing has met."""
        with self._lock:
            for stream in list(self._unfinished):
                self.hear(stream, b"\n")
        if error := self._error:
            self._error = None
            raise OSError(error.errno, error.strerror, str(self._path))

    def close(self) -> None:
        with self._lock, self._file:
            self.flush()
