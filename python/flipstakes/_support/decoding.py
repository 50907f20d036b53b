"""Turns bytes into lines of text, however they were saved."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

MAX_LINE = 1 << 20
"""The most characters that `text_lines` takes in one line, unless it is told otherwise."""

# Shift JIS is left out: among these, chardet takes short Spanish text for it.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
_BLOCK, _HEAD = 1 << 16, 64
_ASCII = bytes(range(128))
# No codec yields a surrogate, so one can stand for each byte that does not decode.
_MARK, _MARKED = 0xDC00, re.compile("[\udc00-\udcff]{1,8}")


def _marked(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "".join(chr(_MARK + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(__name__, _marked)


def decode(data: bytes) -> str:
    """The whole text, with a line feed for every line ending."""
    return "".join(piece for _, piece in text_pieces(io.BytesIO(data)))


def preview(head: bytes, encoding: str | None = None) -> str:
    """The text of a file's first bytes, for telling its format. It refuses nothing."""
    return "".join(_blocks(io.BytesIO(head), encoding))


def text_lines(
    stream: IO[bytes], encoding: str | None = None, limit: int = MAX_LINE
) -> Iterator[tuple[int, str]]:
    """Yields each line's number, from 1, and its text without the ending."""
    for number, piece in text_pieces(stream, encoding, limit + 1):
        line = piece.removesuffix("\n")
        if len(line) > limit:
            raise ValueError(f"line {number} is longer than {limit:,} characters")
        yield number, line.removeprefix("\ufeff")  # joined files keep their marks


def text_pieces(
    stream: IO[bytes], encoding: str | None = None, size: int = _BLOCK
) -> Iterator[tuple[int, str]]:
    """Like `text_lines`, but with the endings, and a line longer than `size` comes in pieces."""
    number, rest = 1, ""
    for block in _blocks(stream, encoding):
        damage = None if block.isascii() else _MARKED.search(block)
        *lines, rest = (rest + block[: damage and damage.start()]).split("\n")
        for line in lines:
            yield number, line + "\n"
            number += 1
        if damage:
            found = bytes(ord(mark) - _MARK for mark in damage[0]).hex(" ")
            known = encoding or "UTF-8, UTF-16, UTF-32 or Windows-1252"
            cause = f"the file's encoding is not {known} throughout (it has the bytes {found})"
            raise ValueError(f"line {number}: {cause}; save it as UTF-8")
        if len(rest) >= size:
            yield number, rest
            rest = ""
    if rest:
        yield number, rest


def _blocks(stream: IO[bytes], encoding: str | None) -> Iterator[str]:
    """ASCII says nothing of the encoding, so that is judged where other bytes first appear."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    while (block := stream.read(_BLOCK)) and not encoding and block.isascii() and all(block[:2]):
        yield newlines.decode(block.decode())
    if block:
        block += stream.read(_BLOCK)
        decoder = codecs.getincrementaldecoder(encoding or _encoding(block))(__name__)
        while block:
            yield newlines.decode(decoder.decode(block))
            block = stream.read(_BLOCK)
        yield newlines.decode(decoder.decode(b"", final=True))
    yield newlines.decode("", final=True)


def _encoding(block: bytes) -> str:
    # chardet swaps the byte order of unmarked UTF-16 that has few letters, as a board has.
    if block[:2].count(0) == 1:
        return "utf-16-le" if block[0] else "utf-16-be"
    import chardet

    # Judged by its first accent, UTF-8 that is damaged later is refused, not read as Windows-1252.
    begin = max(0, len(block) - len(block.lstrip(_ASCII)) - _HEAD // 4)
    head = block[begin : begin + _HEAD]
    found = chardet.detect(head, include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "cp1252"
