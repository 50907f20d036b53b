"""A file of lines that only grows, so that whenever its writer dies, the work resumes from it."""

import errno
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from flipstakes._support.files import StrPath
from flipstakes._support.locks import lock

_SECONDS_BETWEEN_SYNCS = 2
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


def json_line(fields: object) -> bytes:
    return _encode(fields).encode() + b"\n"


def json_object(line: str | bytes) -> dict[str, Any] | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


class Journal:
    """The only writer of one file, until it is closed. `work` is what it logs, such as `match`."""

    def __init__(self, path: StrPath, work: str) -> None:
        self.path, self._work = Path(path), work
        self._file = self.path.open("a+b", buffering=0)
        self._last_sync = time.monotonic()
        try:
            lock(self._file.fileno())
        except (BlockingIOError, PermissionError):
            self._file.close()
            raise RuntimeError(f"another {work} is writing to {self.path}") from None

    def begin(self, header: bytes) -> bool:
        """Starts a file that is new, or was cut off in this header. Returns whether it did."""
        start = self._read(0, len(header))
        if is_new := start != header and header.startswith(start):
            self._cut(0)
            self.append(header)
        return is_new

    def cut_last_line(self, longest: int) -> None:
        """For a line that a kill left unfinished, which has at most so many bytes."""
        offset = max(0, self._size() - longest - 1)
        tail = self._read(offset, longest + 1).rstrip()
        self._cut(offset + max(tail.rfind(b"\n"), tail.rfind(b"\r")) + 1)

    def end_last_line(self) -> None:
        if self._read(self._size() - 1, 1) != b"\n":
            self.append(b"\n")

    def append(self, lines: bytes) -> None:
        """If they cannot all be written, none is."""
        size = self._size()
        with self._naming_the_file():
            try:
                while lines:
                    lines = lines[self._file.write(lines) :]
            except OSError:
                with suppress(OSError):
                    self._cut(size)
                raise
        if time.monotonic() - self._last_sync > _SECONDS_BETWEEN_SYNCS:
            self._sync()

    def close(self) -> None:
        with self._file:
            self._sync()

    def _size(self) -> int:
        return os.fstat(self._file.fileno()).st_size

    def _read(self, offset: int, count: int) -> bytes:
        if not self._size():  # A device or a pipe is written to, but never read.
            return b""
        self._file.seek(offset)
        return self._file.read(count)

    def _cut(self, size: int) -> None:
        if self._size() > size:
            self._file.truncate(size)

    def _sync(self) -> None:
        if self._size():
            with self._naming_the_file():
                os.fsync(self._file.fileno())
        self._last_sync = time.monotonic()

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            advice = f"what is stored so far is safe, and the same command resumes the {self._work}"
            number = error.errno or errno.EIO
            raise OSError(number, f"{error.strerror}; {advice}", str(self.path)) from None
