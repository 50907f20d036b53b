"""Converts books between our format, Edax's and Egaroucid's, a block of positions at a time."""

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from flipstakes._support.arguments import check_callback
from flipstakes._support.files import (
    StrPath,
    atomic_writer,
    check_writable,
    is_same_file,
)
from flipstakes.othello._book import foreign
from flipstakes.othello._book.lookup import book_path
from flipstakes.othello._book_conversion import edax, egaroucid, ours
from flipstakes.othello._book_conversion.stream import Block

_READERS = {foreign.EDAX: edax, foreign.EGAROUCID: egaroucid, None: ours}
_WRITERS = {".dat": edax, ".egbk3": egaroucid, ".sqlite": ours, ".sqlite3": ours, ".db": ours}


def convert_book(
    source: StrPath, target: StrPath, *, on_progress: Callable[[int, int], object] | None = None
) -> int:
    """Writes a book as `target`'s suffix says, whole or not at all. Returns how many positions.

    `.dat` is Edax's, `.egbk3` Egaroucid's and `.sqlite` ours. The source may be `"builtin"`.
    `on_progress` is told how many of the source's positions are read, and of how many.

    Raises:
        ValueError: If the target has another suffix, or the format of the source.
    """
    check_callback("on_progress", on_progress)
    source, target = book_path(source), Path(target)
    reader, writer = _READERS[foreign.maker_of(source)], _WRITERS.get(target.suffix.lower())
    if not writer:
        raise ValueError(f"{target} must end in .dat for Edax, .egbk3 for Egaroucid, or .sqlite")
    if is_same_file(source, target):
        raise ValueError(f"{target} is the source too; choose another name")
    check_writable(target)
    if target.exists() and not target.is_file():
        raise ValueError(f"cannot write {target}: it is not a file")
    with reader.opened(source) as book, closing(book.blocks):
        if reader is writer:
            raise ValueError(f"{source} is in that format already")

        def blocks() -> Iterator[Block]:
            done = 0
            for block in book.blocks:
                yield block
                done += block.size
                if on_progress:
                    on_progress(min(done, book.positions), book.positions)

        with atomic_writer(target) as out:
            written: int = writer.write(blocks(), book.settings, out)
    return written
