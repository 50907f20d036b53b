"""A book on its way from one format to another."""

from collections.abc import Generator
from struct import Struct
from typing import IO, Any, NamedTuple

BLOCK_BYTES = 1 << 20


class Block(NamedTuple):
    records: bytes
    """As Edax stores them, as that format holds the most."""
    size: int


class Settings(NamedTuple):
    """Those in the header of Edax's book, by which Edax goes on growing it."""

    level: int = 21
    fewest_empties: int = 24
    midgame_error: int = 2
    endcut_error: int = 1
    verbosity: int = 0


class Stream(NamedTuple):
    positions: int
    settings: Settings
    blocks: Generator[Block, None, None]


def read_header(file: IO[bytes], layout: Struct) -> tuple[Any, ...]:
    if len(header := file.read(layout.size)) < layout.size:
        raise ValueError("the book is cut off in its header")
    return layout.unpack(header)


def check_count(claimed: int, held: int) -> None:
    if not 0 <= claimed <= held:
        raise ValueError(f"the book is cut off: it claims {claimed:,} positions, but has fewer")
