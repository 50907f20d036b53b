"""Where games are saved, and how the last one is found again."""

import json
import os
import shlex
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import platformdirs

from flipstakes._savefile import MAX_FILE_BYTES, check_version, compose, field
from flipstakes._support.files import check_writable, read_text, write_text
from flipstakes._support.text import printable, shorten
from flipstakes.arena.players.spec import parse_player

__all__ = ["SaveFile", "check_version", "field", "folder", "refuse_program"]

_PROGRAM_KEYS = {"py", "gtp", "nboard"}


def folder(game: str) -> Path:
    root = os.environ.get("FLIPSTAKES_SAVES")
    return Path(root or platformdirs.user_data_dir("flipstakes", appauthor=False)) / game


class SaveFile:
    """The file of one game. A failed write does not end the game: `trouble` then says why."""

    def __init__(self, game: str, path: Path | None = None, *, exists: bool = False) -> None:
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.json"
        self.path = path or folder(game) / name
        self.trouble = ""
        self._game = game
        self._exists = exists

    @classmethod
    def new(cls, game: str, path: Path | None) -> "SaveFile":
        """Never one that is there already."""
        if path:
            check_writable(path)
            if path.is_file() and path.stat().st_size:
                raise ValueError(f"{path} exists: add --resume to continue it, or name a new file")
        return cls(game, path)

    @classmethod
    def existing(cls, game: str, path: Path | None) -> "SaveFile":
        """The named file, or else the game that was played last."""
        path = path or _latest(game)
        if path is None:
            raise ValueError(f"there is no game to resume in {folder(game)}")
        return cls(game, path, exists=True)

    def read(self) -> dict[str, Any]:
        text = read_text(self.path, MAX_FILE_BYTES)
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError) as error:
            is_table = self.path.suffix.lower() == ".toml"
            cause = "`longshot play --from` opens a table file" if is_table else error
            raise ValueError(f"{self.path}: it is not a saved game: {cause}") from None
        if not isinstance(fields, dict) or "format" not in fields:
            raise ValueError(f"{self.path}: it is not a saved game")
        return fields

    def write(self, fields: Mapping[str, object]) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_text(self.path, compose(fields))
        except OSError as error:
            self.trouble = printable(f"Not saved: {error.strerror or error}: {self.path}")
        else:
            self.trouble, self._exists = "", True

    def farewell(self, is_over: bool) -> str:
        """Where the game is, and how to go on with it. Empty if nothing was played."""
        if self.trouble or not self._exists:
            return self.trouble
        saved = printable(f"The game is saved in {self.path}")
        if is_over:
            return saved
        named = "" if self.path == _latest(self._game) else f" {_quoted(str(self.path))}"
        return f"{saved}\nTo continue: flipstakes {self._game} play --resume{printable(named)}"


def refuse_program(player: str, remedy: str) -> None:
    """A file may come from anyone, so it never starts a program or runs a script by itself."""
    if parse_player(player).options.keys() & _PROGRAM_KEYS:
        raise ValueError(f"the player {shorten(player, 200)!r} runs a program; {remedy}")


def _quoted(word: str) -> str:
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)


def _latest(game: str) -> Path | None:
    files = folder(game).glob("*.json")
    return max(files, key=lambda path: (path.stat().st_mtime_ns, path), default=None)
