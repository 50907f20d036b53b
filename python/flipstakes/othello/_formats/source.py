"""A file, pipe or text whose first bytes can be looked at before it is read."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from flipstakes._support.decoding import preview, text_lines
from flipstakes._support.files import StrPath

UNKNOWN_FORMAT = "it is in no format of Othello games that Flipstakes knows"

_HEAD_SIZE = 8192


class Pasted(io.StringIO):
    """Text that a reader takes for a file, with a name for its errors."""

    name = "the text"

    def __init__(self, text: str) -> None:
        super().__init__(text, newline=None)


@dataclass(frozen=True)
class Source:
    name: str
    path: Path | None
    head: bytes
    stream: io.BufferedReader
    """The whole content, head included."""
    encoding: str | None
    """None unless it is known for sure."""

    @cached_property
    def head_text(self) -> str:
        return preview(self.head, self.encoding)

    def lines(self) -> Iterator[tuple[int, str]]:
        return text_lines(self.stream, self.encoding)


@contextmanager
def open_source(file: StrPath | IO[bytes] | IO[str]) -> Iterator[Source]:
    """A file that was passed in open is left open."""
    with ExitStack() as stack:
        if isinstance(file, str | os.PathLike):
            file = stack.enter_context(Path(file).open("rb"))
        elif not hasattr(file, "read"):
            raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
        name = getattr(file, "name", None)
        path = Path(name) if isinstance(name, str) and Path(name).is_file() else None
        raw = _Lookahead(file)
        yield Source(
            name=name if isinstance(name, str) else "<input>",
            path=path,
            head=raw.unread[:_HEAD_SIZE],
            stream=stack.enter_context(io.BufferedReader(raw)),
            encoding=raw.encoding,
        )


class _Lookahead(io.RawIOBase):
    def __init__(self, file: IO[bytes] | IO[str]) -> None:
        self._file = file
        self.unread = b""
        self.encoding: str | None = None
        while len(self.unread) < _HEAD_SIZE and (more := self._read(_HEAD_SIZE)):
            self.unread += more
        self._has_ended = len(self.unread) < _HEAD_SIZE  # a terminal reports its end only once

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.unread or (b"" if self._has_ended else self._read(len(buffer)))
        data, self.unread = data[: len(buffer)], data[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)

    def _read(self, size: int) -> bytes:
        data = self._file.read(size)
        if not isinstance(data, str):
            return data
        self.encoding = "utf-8-sig"
        return data.encode(errors="replace")
