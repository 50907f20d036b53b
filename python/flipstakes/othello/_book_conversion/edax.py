"""Edax's `book.dat`."""

import struct
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from flipstakes._core.othello import read_edax
from flipstakes._support.files import error_context
from flipstakes.othello._book.foreign import EDAX, MARKS
from flipstakes.othello._book_conversion.stream import (
    BLOCK_BYTES,
    Block,
    Settings,
    Stream,
    check_count,
    read_header,
)

# The mark; the version and release; the time of saving; the settings; the count of positions.
_HEADER = struct.Struct("<8s2Bh5Bx5ii")
_VERSION = _RELEASE = 4
_SMALLEST_RECORD = 42


@contextmanager
def opened(path: Path) -> Iterator[Stream]:
    """The whole file is checked first, which takes a small part of a conversion's time."""
    with path.open("rb") as file:
        with error_context(path):
            _, version, *fields, claimed = read_header(file, _HEADER)
            if version != _VERSION:
                raise ValueError(f"it is a book of Edax {version}; save it with Edax 4")
            check_count(claimed, (path.stat().st_size - _HEADER.size) // _SMALLEST_RECORD)
            check_count(claimed, held := sum(block.size for block in _blocks(file)))
        yield Stream(held, Settings(*fields[-5:]), _blocks(file))


def write(blocks: Iterable[Block], settings: Settings, out: IO[bytes]) -> int:
    count = 0
    out.seek(_HEADER.size)
    for block in blocks:
        out.write(block.records)
        count += block.size
    out.seek(0)
    now = time.localtime()[:6]
    out.write(_HEADER.pack(MARKS[EDAX], _VERSION, _RELEASE, *now, *settings, count))
    return count


def _blocks(file: IO[bytes]) -> Generator[Block, None, None]:
    """To the end of the file, whatever its header claims, as Edax reads it."""
    file.seek(_HEADER.size)
    rest = b""
    while more := file.read(BLOCK_BYTES):
        block = Block(*read_edax(data := rest + more))
        rest = data[len(block.records) :]
        yield block
    if rest:
        raise ValueError("the book is cut off within a position")
