"""Reads a result file as data. Nothing that it names is ever opened or run."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO, Self

from flipstakes._matchfile.records import FORMAT, MAX_LINE, GameRecord, Setup
from flipstakes._support.decoding import BLOCK, decoded, text_lines
from flipstakes._support.journal import json_object
from flipstakes._support.text import shorten

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


class Reader:
    """The set-up, and then the games one at a time. Errors name the line, but not the file."""

    def __init__(self, text: Iterable[str], on_torn: Callable[[], None] | None = None) -> None:
        """`on_torn` is called for a last line that was cut short; other text is then an error.

        Without it, a last line that is no game is left out with a warning.
        """
        lines = text_lines(text, "utf-8", MAX_LINE)
        self._lines = ((number, line) for number, line in lines if line.strip())
        self._on_torn = on_torn
        header = json_object(next(self._lines, (1, ""))[1])
        if header is None or header.get("format") != FORMAT:
            raise ValueError("it is not the result file of a Flipstakes match")
        self.setup = Setup.from_json(header)

    @classmethod
    def of_file(cls, file: IO[bytes], on_torn: Callable[[], None] | None = None) -> Self:
        return cls(decoded(iter(partial(file.read, BLOCK), b""), "utf-8"), on_torn)

    def __iter__(self) -> Iterator[GameRecord]:
        for expected, (number, line) in enumerate(self._lines):
            fields = json_object(line)
            if fields is None:
                if next(self._lines, None):
                    raise ValueError(f"line {number} is damaged")
                self._end_at(number, line, expected)
                return
            try:
                record = GameRecord.from_json(fields, self.setup)
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
            if record.number != expected:
                raise ValueError(f"line {number} holds game {record.number}, not game {expected}")
            yield record

    def _end_at(self, number: int, line: str, game: int) -> None:
        # A crash leaves the start of the game's line, and perhaps zeros where the rest should be.
        text, start = line.partition("\0")[0].strip(), f'{{"number":{game},'
        is_torn = start.startswith(text) or (text.startswith(start) and _is_unclosed(line))
        if not self._on_torn:
            problem = "incomplete" if is_torn else "not a game"
            warnings.warn(
                f"the result file's last line is {problem}, and is left out", stacklevel=4
            )
        elif is_torn:
            self._on_torn()
        else:
            raise ValueError(f"line {number} is not a game ({shorten(line)!r}); take it out first")


def _is_unclosed(line: str) -> bool:
    """A whole game that was edited, or has a remark after it, is not torn."""
    return "}" not in _STRING.sub("", line)
