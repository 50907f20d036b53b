"""The two files that hold a game: a saved game, and a table that a person typed."""

import json
import os
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, TypedDict

from flipstakes._core.longshot import unpasted
from flipstakes._support.files import StrPath, error_context, read_text
from flipstakes._support.saves import MAX_FILE_BYTES, checked, checked_save
from flipstakes._support.text import shorten
from flipstakes.longshot._arguments import plain, seed_or_fresh
from flipstakes.longshot._edition import Edition, or_default

FORMAT = "flipstakes-longshot-game"
VERSION = 3
_MAX_TOML, _MAX_DOTS = 50_000, 1000


class _GameFields(TypedDict):
    seed: int
    table: dict[Any, Any]
    history: list[str]
    edition: str


class _TableFields(TypedDict, total=False):
    """Those that are ours to read. The crate checks the others."""

    seed: int
    edition: str


class Saved(NamedTuple):
    """All that it takes to play a game again."""

    edition: Edition
    table: object
    """As it was before the first step."""
    seed: int
    history: Sequence[str] = ()

    def to_dict(self) -> dict[str, Any]:
        table = json.loads(json.dumps(self.table))  # with text for keys, as when read
        return {
            "format": FORMAT,
            "version": VERSION,
            "seed": self.seed,
            "table": table,
            "history": list(self.history),
            "edition": self.edition.to_toml(),
        }

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        stored = checked_save(fields, FORMAT, "game of Long Shot", VERSION, _GameFields)
        with error_context("edition"):
            edition = Edition.from_toml(stored["edition"])
            if edition.to_toml() != unpasted(stored["edition"]):
                raise ValueError("a saved game holds a whole edition, and this one lacks parts")
        return cls(edition, plain(stored["table"]), stored["seed"], stored["history"])


def read_fields(path: StrPath) -> dict[str, Any]:
    text = unpasted(read_text(path, MAX_FILE_BYTES))
    with error_context(path):
        try:
            fields = json.loads(text) if text.lstrip().startswith("{") else _read_toml(text)
        except (ValueError, RecursionError) as error:
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
            raise ValueError(f"it is neither a saved game nor a table: {cause}") from None
        if not fields:
            raise ValueError("it is empty")
    return fields


def from_fields(fields: dict[str, Any], path: StrPath, edition: Edition | None) -> Saved:
    with error_context(path):
        if "format" not in fields:
            if fields.keys() & {"default_set", "track", "money", "sheet", "bonuses", "solo"}:
                raise ValueError("it is an edition, and neither a saved game nor a table")
            return _table({"version": VERSION, **fields}, edition, Path(path).parent)
        saved = Saved.from_dict(fields)
        if edition not in (None, saved.edition):
            raise ValueError("the saved game holds its own edition, which is not the one given")
        return saved


def _read_toml(text: str) -> dict[str, Any]:
    # Python's reader takes time and memory as the square of a dotted key's length.
    if len(text) > _MAX_TOML or text.count(".") > _MAX_DOTS:
        raise ValueError(f"TOML may have up to {_MAX_TOML:,} characters and {_MAX_DOTS:,} dots")
    return tomllib.loads(text)


def _table(fields: dict[str, Any], edition: Edition | None, folder: Path) -> Saved:
    given = {name: value for name, value in fields.items() if value is not None}
    stored = checked(given, VERSION, _TableFields)
    seed = stored["seed"] if "seed" in stored else seed_or_fresh(None)
    if edition is None and "edition" in stored:
        edition = _named_edition(folder / stored["edition"])
    edition = or_default(edition)
    try:
        given["cards"] = [card.name for card in edition.market(given.get("cards"))]
    except TypeError as error:
        raise ValueError(error) from None
    table = {name: given[name] for name in given if name not in ("version", "seed", "edition")}
    return Saved(edition, table, seed)


def _named_edition(path: Path) -> Edition:
    # A table may come from anyone, and to open a pipe or a device could hang.
    if not os.path.isfile(path):  # noqa: PTH113 (Path raises for a name that is too long)
        raise ValueError(f"edition: there is no file {shorten(str(path), 200)}")
    with error_context("edition"):
        return Edition.load(path)
