"""A file, pipe or text whose beginning can be looked at before it is read."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from flipstakes._support import decoding
from flipstakes._support.files import StrPath

_HEAD_SIZE = 8192


class UnknownFormatError(ValueError):
    def __init__(self, text: str = "it is in no format of Othello games that Flipstakes knows"):
        super().__init__(text)


class Pasted(io.StringIO):
    """Text that a reader takes for a file, with a name for its errors."""

    name = "the text"


class Source:
    """Its content can be read once, by `text`, `lines` or `stream`."""

    def __init__(self, file: IO[Any], encoding: str | None) -> None:
        name = getattr(file, "name", None)
        self.name = name if isinstance(name, str) else "<input>"
        self.path = Path(name) if isinstance(name, str) and Path(name).is_file() else None
        self._given = encoding
        # One long `read` of a pipe would be deaf to a Ctrl-C that came between two of its parts.
        self._read = getattr(file, "read1", file.read)
        parts = [self._read(decoding.SAMPLE)]
        size = len(parts[0])
        while parts[-1] and size < decoding.SAMPLE:
            parts.append(self._read(decoding.BLOCK))
            size += len(parts[-1])
        self._sample = parts[0][:0].join(parts)
        self._is_text = isinstance(self._sample, str)
        self.head: bytes = b"" if self._is_text else self._sample[:_HEAD_SIZE]

    @cached_property
    def encoding(self) -> str:
        return self._given or (
            "utf-8" if self._is_text else decoding.detected_encoding(self._sample)
        )

    def declare_encoding(self, encoding: str) -> None:
        """What the file says of itself yields to the user, and to bytes that are plainly Unicode.

        An editor that saves a file as Unicode leaves its declaration as it was.
        """
        if (
            not self._given
            and not self._is_text
            and (self.encoding in decoding.CODE_PAGES or self._sample.isascii())
        ):
            self.encoding = self._given = encoding

    @cached_property
    def head_text(self) -> str:
        head = self._sample[:_HEAD_SIZE]
        blocks = [head] if self._is_text else decoding.decoded([head], self.encoding)
        return "".join(decoding.with_line_feeds(blocks)).removeprefix("\ufeff")

    def text(self) -> Iterator[str]:
        """In blocks."""
        if self._is_text:
            return self._blocks()
        if not self._given:
            remedy = "name its encoding, with --encoding or encoding="
            decoding.warn_if_guessed(self.name, self.encoding, remedy)
        return decoding.decoded(self._blocks(), self.encoding)

    def lines(self, joined: re.Pattern[str] | None = None) -> Iterator[tuple[int, str]]:
        return decoding.text_lines(self.text(), self.encoding, joined=joined)

    @cached_property
    def stream(self) -> io.BufferedReader:
        return io.BufferedReader(_Joined(self._blocks()), decoding.BLOCK)

    def _blocks(self) -> Iterator[Any]:
        sample, size = self._sample, decoding.BLOCK
        yield from (sample[at : at + size] for at in range(0, len(sample), size))
        # A terminal reports its end only once.
        while len(sample) >= decoding.SAMPLE and (block := self._read(size)):
            yield block


@contextmanager
def open_source(file: StrPath | IO[bytes] | IO[str], encoding: str | None) -> Iterator[Source]:
    """A file that was passed in open is left open."""
    encoding = None if encoding is None else decoding.checked_encoding(encoding)
    with ExitStack() as stack:
        if isinstance(file, str | os.PathLike):
            file = stack.enter_context(Path(file).open("rb"))
        elif not hasattr(file, "read"):
            raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
        yield Source(file, encoding)


class _Joined(io.RawIOBase):
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._unread = blocks, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread or next(self._blocks, b"")
        data, self._unread = data[: len(buffer)], data[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)
