"""Turns bytes into lines of text, however they were saved."""

import codecs
import io
import re
import warnings
from collections.abc import Iterable, Iterator

from flipstakes._support.arguments import instance
from flipstakes._support.text import shorten

MAX_LINE = 1 << 20
"""The most characters that `text_lines` takes in one line, unless it is told otherwise."""
SAMPLE = 16 << 20
"""How many of a file's first bytes decide its encoding."""
BLOCK = 1 << 16
CODE_PAGES = {"cp1252": "Western", "cp932": "Japanese", "cp949": "Korean"}
"""Each further one would be taken for Western names more often."""

_LINE = re.compile(r".*\n")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# No codec yields a surrogate, so one can stand for each byte that does not decode.
_MARK, _MARKED = 0xDC00, re.compile("[\udc00-\udcff]{1,8}")


def _marked(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "".join(chr(_MARK + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(__name__, _marked)


def detected_encoding(sample: bytes) -> str:
    import chardet

    encodings = (*_UNICODE, *CODE_PAGES)
    # The few bytes that cp1252 lacks are common in Japanese.
    found = chardet.detect(
        sample,
        max_bytes=SAMPLE,
        include_encodings=encodings,
        compat_names=False,
        no_match_encoding="cp932",
    )
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


def warn_if_guessed(name: str, encoding: str, remedy: str) -> None:
    """Text in one code page is often valid in another, so no detection of one is sure."""
    if encoding in CODE_PAGES:
        guess = f"{name} is not Unicode, and is read as {encoding} ({CODE_PAGES[encoding]})"
        warnings.warn(f"{guess}; if its names look wrong, {remedy}", stacklevel=2)


def checked_encoding(name: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(), instance("encoding", name, str)).encoding
    except (LookupError, ValueError):
        known = ", ".join(["utf-8", *CODE_PAGES])
        raise ValueError(f"encoding must be one such as {known}, not {shorten(name)!r}") from None


def decoded(blocks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """It refuses nothing, but marks each bad byte for `text_pieces`, which knows its line."""
    return codecs.iterdecode(blocks, encoding, __name__)


def text_lines(
    blocks: Iterable[str],
    encoding: str,
    limit: int = MAX_LINE,
    joined: re.Pattern[str] | None = None,
) -> Iterator[tuple[int, str]]:
    """Yields each line's number, from 1, and its text without the ending.

    `joined` matches one whole line, or several that are then best handed over as one.
    """
    for number, piece in text_pieces(blocks, encoding, limit + 1, joined):
        line = piece.removesuffix("\n")
        if len(line) > limit:
            raise ValueError(f"line {number} is longer than {limit:,} characters")
        yield number, line.removeprefix("\ufeff")  # joined files keep their marks


def text_pieces(
    blocks: Iterable[str], encoding: str, size: int = BLOCK, joined: re.Pattern[str] | None = None
) -> Iterator[tuple[int, str]]:
    """Like `text_lines`, but with the endings, and a line longer than `size` comes in pieces."""
    number, rest = 1, ""
    for block in with_line_feeds(blocks):
        damage = None if block.isascii() else _MARKED.search(block)
        text = rest + block[: damage and damage.start()]
        end = text.rfind("\n") + 1
        for piece in (joined or _LINE).findall(text, 0, end):
            yield number, piece
            number += piece.count("\n")
        rest = text[end:]
        if damage:
            found = bytes(ord(mark) - _MARK for mark in damage[0]).hex(" ")
            cause = f"the file's encoding is not {encoding} throughout (it has the bytes {found})"
            raise ValueError(f"line {number}: {cause}; save it as UTF-8")
        if len(rest) >= size:
            yield number, rest
            rest = ""
    if rest:
        yield number, rest


def with_line_feeds(blocks: Iterable[str]) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(newlines.decode, blocks)
    yield newlines.decode("", final=True)
