"""Appends to a result file so that, whenever the process dies, the file resumes."""

import errno
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from flipstakes._matchfile.reader import Reader
from flipstakes._matchfile.records import MAX_LINE, GameRecord, Setup
from flipstakes._support.files import StrPath, error_context
from flipstakes._support.locks import lock
from flipstakes._support.text import shorten

_SECONDS_BETWEEN_SYNCS = 2
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class Writer:
    """The only writer of one file, until it is closed."""

    def __init__(self, path: StrPath) -> None:
        self._path = Path(path)
        self._file = self._path.open("a+b", buffering=0)
        self._last_sync = time.monotonic()
        try:
            lock(self._file.fileno())
        except (BlockingIOError, PermissionError):
            self._file.close()
            raise RuntimeError(f"another match is writing to {self._path}") from None

    def resume(self, setup: Setup, on_game: Callable[[GameRecord], None]) -> None:
        """Starts the file, or hands over its games. A file that is refused stays untouched."""
        header = _line(setup.to_json())
        if len(header) > MAX_LINE:
            raise ValueError(f"the match's set-up is longer than the limit of {MAX_LINE:,} bytes")
        start = self._read(0, len(header))
        if start != header and header.startswith(start):  # new, or torn in its first line
            self._cut(0)
            self._write(header)
            return
        with error_context(f"cannot resume {self._path}"), self._path.open("rb") as stream:
            reader = Reader.of_file(stream, on_torn=self._cut_last_line)
            _check_same(reader.setup, Setup.from_json(json.loads(header)))
            for record in reader:
                on_game(record)
        if self._read(self._size() - 1, 1) != b"\n":
            self._write(b"\n")

    def append(self, records: Iterable[GameRecord]) -> None:
        self._write(b"".join(_line(record.to_json()) for record in records))
        if time.monotonic() - self._last_sync > _SECONDS_BETWEEN_SYNCS:
            self._sync()

    def close(self) -> None:
        with self._file:
            self._sync()

    def _cut_last_line(self) -> None:
        offset = max(0, self._size() - 2 * MAX_LINE)
        tail = self._read(offset, 2 * MAX_LINE).rstrip()
        self._cut(offset + max(tail.rfind(b"\n"), tail.rfind(b"\r")) + 1)

    def _size(self) -> int:
        return os.fstat(self._file.fileno()).st_size

    def _read(self, offset: int, count: int) -> bytes:
        if not self._size():  # a device or a pipe is written to, but never read
            return b""
        self._file.seek(offset)
        return self._file.read(count)

    def _cut(self, size: int) -> None:
        if self._size() > size:
            self._file.truncate(size)

    def _write(self, data: bytes) -> None:
        size = self._size()
        with self._explained():
            try:
                while data:
                    data = data[self._file.write(data) :]
            except OSError:
                with suppress(OSError):
                    self._cut(size)
                raise

    def _sync(self) -> None:
        if self._size():
            with self._explained():
                os.fsync(self._file.fileno())
        self._last_sync = time.monotonic()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            advice = "the games stored so far are safe, and the same command resumes the match"
            raise OSError(
                error.errno or errno.EIO, f"{error.strerror}; {advice}", str(self._path)
            ) from None


def _line(fields: dict[str, Any]) -> bytes:
    return _encode(fields).encode() + b"\n"


def _check_same(stored: Setup, wanted: Setup) -> None:
    old, new = _described(stored), _described(wanted)
    for key in old | new:
        if old.get(key) != new.get(key):
            was, now = (shorten(json.dumps(each.get(key)), 100) for each in (old, new))
            raise ValueError(
                f"it holds another match ({key}: {was} there, {now} here); choose a new file"
            )


def _described(setup: Setup) -> dict[str, Any]:
    return {
        "game": setup.game,
        "players": setup.names,
        "seed": setup.seed,
        "gauntlet": setup.gauntlet,
        "sprt": setup.sprt,
        **setup.settings,
        **{
            f"{key} of {name}": value
            for name, identity in zip(setup.names, setup.identities, strict=True)
            for key, value in identity.items()
        },
    }
