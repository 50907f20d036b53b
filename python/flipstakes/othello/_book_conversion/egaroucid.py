"""Egaroucid's `.egbk3`."""

import struct
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from flipstakes._core.othello import BookLinker, to_egaroucid
from flipstakes._support.files import error_context
from flipstakes.othello._book.foreign import EGAROUCID, MARKS
from flipstakes.othello._book_conversion.stream import (
    BLOCK_BYTES,
    Block,
    Settings,
    Stream,
    check_count,
    read_header,
)

_HEADER = struct.Struct("<9sBi")
_VERSION = 3
_RECORD = 25


@contextmanager
def opened(path: Path) -> Iterator[Stream]:
    """It stores no moves between its positions, so their values are held in memory to find them."""
    with path.open("rb") as file:

        def parts() -> Iterator[bytes]:
            file.seek(_HEADER.size)
            return iter(partial(file.read, BLOCK_BYTES // _RECORD * _RECORD), b"")

        def blocks() -> Generator[Block, None, None]:
            yield from (Block(*linker.link(part)) for part in parts())

        with error_context(path):
            _, version, claimed = read_header(file, _HEADER)
            if version != _VERSION:
                raise ValueError(f"it is Egaroucid's book of version {version}; save it as .egbk3")
            held, rest = divmod(path.stat().st_size - _HEADER.size, _RECORD)
            check_count(claimed, held)
            if rest:
                raise ValueError("the book is cut off within a position")
            linker = BookLinker(held)
            for part in parts():
                linker.learn(part)
        yield Stream(held, Settings(), blocks())


def write(blocks: Iterable[Block], settings: Settings, out: IO[bytes]) -> int:
    out.seek(_HEADER.size)
    count = sum(out.write(to_egaroucid(block.records)) for block in blocks) // _RECORD
    out.seek(0)
    out.write(_HEADER.pack(MARKS[EGAROUCID], _VERSION, count))
    return count
