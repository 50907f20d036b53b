"""Reads a result file as data. Nothing that it names is ever opened or run."""

import io
import json
from collections.abc import Iterator
from typing import Any

from flipstakes._matchfile.records import FORMAT, GameRecord, Setup
from flipstakes._support.files import text_lines


class Reader:
    """The set-up, and then the games one at a time. Errors name the line, but not the file."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self._lines = ((number, line) for number, line in text_lines(stream) if line.strip())
        self.torn = False
        """Whether the last line was cut short by a crash; known once the games are read."""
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
                self.torn = True
                return
            try:
                record = GameRecord.from_json(fields, self.setup)
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
            if record.number != expected:
                raise ValueError(f"line {number} holds game {record.number}, not game {expected}")
            yield record


def _json_object(line: str) -> dict[str, Any] | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
