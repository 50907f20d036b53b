"""The folder of editions. Each is an ordinary file, which `--edition` takes too."""

import re
from itertools import count
from pathlib import Path

from flipstakes._session.autosave import folder, saved_games
from flipstakes._support.text import printable
from flipstakes._support.wording import _
from flipstakes.longshot import Edition

FOLDER = "longshot-editions"


def boxes() -> dict[str, Path]:
    """By their names, the latest first. A name is looked up here, and never makes a path."""
    return {printable(path.stem): path for path in saved_games(FOLDER, "*.toml")}


def path_of(box: str) -> Path:
    if not (path := boxes().get(box)):
        raise ValueError(_("there is no such box"))
    return path


def edition_of(box: str | None) -> Edition:
    return Edition() if box is None else Edition.load(path_of(box))


def new_path(name: str) -> Path:
    """The prefix keeps it clear of the names that Windows reserves."""
    stem = "-".join(["box", *re.findall("[a-z0-9]+", name.lower())])
    paths = (folder(FOLDER) / f"{stem}{f'-{n}' * (n > 1)}.toml" for n in count(1))
    return next(path for path in paths if not path.exists())
