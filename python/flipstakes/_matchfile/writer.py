"""Appends to a result file so that, whenever the process dies, the file resumes."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from flipstakes._matchfile.reader import Reader
from flipstakes._matchfile.records import MAX_LINE, GameRecord, Setup
from flipstakes._support.files import StrPath, error_context
from flipstakes._support.journal import Journal, json_line
from flipstakes._support.text import shorten


class Writer:
    """The only writer of one file, until it is closed."""

    def __init__(self, path: StrPath) -> None:
        self._journal = Journal(path, "match")

    def resume(self, setup: Setup, on_game: Callable[[GameRecord], None]) -> None:
        """Starts the file, or hands over its games. A file that is refused stays untouched."""
        journal, header = self._journal, json_line(setup.to_json())
        if len(header) > MAX_LINE:
            raise ValueError(f"the match's set-up is longer than the limit of {MAX_LINE:,} bytes")
        if journal.begin(header):
            return
        with error_context(f"cannot resume {journal.path}"), journal.path.open("rb") as stream:
            reader = Reader.of_file(stream, on_torn=partial(journal.cut_last_line, 2 * MAX_LINE))
            _check_same(reader.setup, Setup.from_json(json.loads(header)))
            for record in reader:
                on_game(record)
        journal.end_last_line()

    def append(self, records: Iterable[GameRecord]) -> None:
        self._journal.append(b"".join(json_line(record.to_json()) for record in records))

    def close(self) -> None:
        self._journal.close()


def _check_same(stored: Setup, wanted: Setup) -> None:
    old, new = _described(stored), _described(wanted)
    for key in old | new:
        if old.get(key) != new.get(key):
            was, now = (shorten(json.dumps(each.get(key)), 100) for each in (old, new))
            raise ValueError(
                f"it holds another match ({key}: {was} there, {now} here); choose a new file"
            )


def _described(setup: Setup) -> dict[str, Any]:
    return {
        "game": setup.game,
        "players": setup.names,
        "seed": setup.seed,
        "gauntlet": setup.gauntlet,
        "sprt": setup.sprt,
        **setup.settings,
        **{
            f"{key} of {name}": value
            for name, identity in zip(setup.names, setup.identities, strict=True)
            for key, value in identity.items()
        },
    }
