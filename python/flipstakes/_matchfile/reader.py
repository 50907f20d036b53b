"""Reads a result file as data. Nothing that it names is ever opened or run."""

import io
import json
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from flipstakes._matchfile.records import FORMAT, GameRecord, Setup
from flipstakes._support.decoding import text_lines


class Reader:
    """The set-up, and then the games one at a time. Errors name the line, but not the file."""

    def __init__(
        self, stream: io.BufferedReader, on_torn: Callable[[], None] | None = None
    ) -> None:
        """`on_torn` is called, in place of a warning, for a last line that was cut short."""
        self._lines = ((number, line) for number, line in text_lines(stream) if line.strip())
        self._on_torn = on_torn or _warn_of_tear
        header = _json_object(next(self._lines, (1, ""))[1])
        if header is None or header.get("format") != FORMAT:
            raise ValueError("it is not the result file of a Flipstakes match")
        self.setup = Setup.from_json(header)

    def __iter__(self) -> Iterator[GameRecord]:
        for expected, (number, line) in enumerate(self._lines):
            fields = _json_object(line)
            if fields is None:
                if next(self._lines, None):
                    raise ValueError(f"line {number} is damaged")
                self._on_torn()
                return
            try:
                record = GameRecord.from_json(fields, self.setup)
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
            if record.number != expected:
                raise ValueError(f"line {number} holds game {record.number}, not game {expected}")
            yield record


def _warn_of_tear() -> None:
    warnings.warn("the result file's last line is incomplete, and is left out", stacklevel=4)


def _json_object(line: str) -> dict[str, Any] | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
