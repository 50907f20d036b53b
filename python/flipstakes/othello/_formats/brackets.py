"""Cuts a stream into bracketed records, one a game, for GGF, SGF and JSON alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from flipstakes._core.othello import BracketScanner
from flipstakes._support.decoding import text_pieces
from flipstakes.othello._formats import pasted
from flipstakes.othello._formats.entries import MAX_GAME
from flipstakes.othello._formats.source import Source

MAX_NESTING = 1000


@dataclass(frozen=True)
class Syntax:
    brackets: str
    quotes: str
    """What begins and ends a value, inside which brackets mean nothing."""
    escape: str
    fresh_line: re.Pattern[str]
    """A line that surely begins a record, so a record that is still open was cut off."""
    stray: re.Pattern[str]
    """Text between records that is no title, but the remains of a game."""
    limit: int = MAX_GAME
    """The most characters in a record."""


def records(source: Source, syntax: Syntax) -> Iterator[tuple[int, str | ValueError]]:
    """Yields each record with the number of its first line."""
    marks = (syntax.brackets, syntax.quotes, syntax.escape)
    scanner = BracketScanner(*(each.encode() for each in marks))
    parts: list[str] = []
    size = first_line = last_line = gap = 0
    is_open = is_astray = False
    for line, piece in text_pieces(source.text(), source.encoding):
        if is_open and line != last_line and syntax.fresh_line.match(piece):
            yield first_line, ValueError("it is cut off")
            is_open = False
            scanner.restart()
        last_line, begin = line, 0
        places, deepest = scanner.scan(piece)
        for at in places:
            if is_open:
                yield first_line, "".join([*parts, piece[begin : at + 1]])
                begin = at + 1
            else:
                if not is_astray and at > begin and syntax.stray.search(piece, begin, at):
                    yield line, ValueError("its beginning is missing")
                elif not is_astray and at > begin + 2:
                    pasted.leave_out(line, piece[begin:at])
                if deepest > MAX_NESTING:
                    break
                parts, size, first_line, begin, is_astray, gap = [], 0, line, at, False, 0
            is_open = not is_open
        if deepest > MAX_NESTING:
            raise ValueError(f"line {line}: brackets nest more than {MAX_NESTING:,} deep")
        if is_open:
            parts.append(piece[begin:])
            size += len(parts[-1])
            if size > syntax.limit:
                cause = f"it is longer than the limit of {syntax.limit:,} characters"
                raise ValueError(f"the game at line {first_line}: {cause}")
        elif (gap := gap + len(piece) - begin) > MAX_GAME:
            raise ValueError(f"line {line}: no game begins within {MAX_GAME:,} characters")
        elif not is_astray and syntax.stray.search(piece, begin):
            is_astray = True
            yield line, ValueError("its beginning is missing")
        elif not is_astray and len(piece) > begin + 2:
            pasted.leave_out(line, piece[begin:])
    if is_open:
        yield first_line, ValueError("it is cut off")


def nodes(
    source: Source, escape: str, limit: int = MAX_GAME
) -> Iterator[tuple[int, str | ValueError]]:
    """The records of GGF and SGF. Brackets in a title, with no `;` after them, are passed over."""
    syntax = Syntax("()", "[]", escape, _FRESH_GAME, _STRAY_MOVE, limit)
    for line, record in records(source, syntax):
        if not isinstance(record, str) or "[" in record or record[1:].lstrip().startswith(";"):
            yield line, record
        else:
            pasted.leave_out(line, record)


_FRESH_GAME = re.compile(r"\s*(?:\d+\s*)?\(\s*;.{0,200}?(?<![A-Z])GM\s*\[", re.I)
_STRAY_MOVE = re.compile(r"[BW]\[[a-h][1-8a-h]", re.I)
