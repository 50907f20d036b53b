"""The two files that hold a game: a saved game, and a table that a person typed."""

import json
import tomllib
from collections.abc import Sequence
from typing import Any, NamedTuple

from flipstakes._support.files import naming
from flipstakes.longshot._arguments import names, seed_or_fresh
from flipstakes.longshot._edition import Edition, or_default, shared

FORMAT = "flipstakes-longshot-game"
VERSION = 1


class Saved(NamedTuple):
    """All that it takes to play a game again."""

    edition: Edition
    table: object
    """As it was before the first step."""
    seed: int
    history: Sequence[str] = ()

    def to_json(self) -> str:
        fields = {
            "format": FORMAT,
            "version": VERSION,
            "seed": self.seed,
            "table": self.table,
            "history": self.history,
            "edition": self.edition.to_toml(),
        }
        lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items())
        return "{\n" + ",\n".join(lines) + "\n}\n"


def parse(text: str, edition: Edition | None) -> Saved:
    try:
        fields = json.loads(text) if text.lstrip().startswith("{") else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is neither a saved game nor a table: {error}") from None
    return _saved_game(fields, edition) if "format" in fields else _table(fields, edition)


def _saved_game(fields: dict[str, Any], expected: Edition | None) -> Saved:
    if fields["format"] != FORMAT:
        raise ValueError("format: it is not a saved game of Long Shot")
    _check_version(_field(fields, "version", int))
    text, history = _field(fields, "edition", str), _field(fields, "history", list)
    if not all(isinstance(step, str) for step in history):
        raise ValueError("history: each step must be text")
    with naming("edition"):
        edition = shared(text)
    if expected not in (None, edition):
        raise ValueError("the saved game holds its own edition, which is not the one given")
    return Saved(edition, _field(fields, "table", dict), _field(fields, "seed", int), history)


def _table(fields: dict[str, Any], edition: Edition | None) -> Saved:
    fields = {"version": VERSION, "seed": seed_or_fresh(None), "cards": None, **fields}
    _check_version(_field(fields, "version", int))
    try:
        fields["cards"] = names(fields["cards"])
    except TypeError as error:
        raise ValueError(error) from None
    table = {name: value for name, value in fields.items() if name not in ("version", "seed")}
    return Saved(or_default(edition), table, _field(fields, "seed", int))


def _check_version(version: int) -> None:
    if version != VERSION:
        raise ValueError(f"version: this release reads version {VERSION}, not {version}")


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    if type(fields.get(name)) is not kind:
        raise ValueError(f"{name}: it is missing or of the wrong type")
    return fields[name]
