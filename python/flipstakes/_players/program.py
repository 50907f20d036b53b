"""An outside program as a player: where it is, and what tells one build of it from another."""

import os
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from flipstakes._players import checksum
from flipstakes._players.spec import PlayerSpec, split_words
from flipstakes._support.process import find_program

_LOG = re.compile(r"(?<![a-z])log(s|file)?(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Program:
    words: list[str]
    folder: str | None
    version: str | None
    """The user's word for which build this is, in place of checksums."""
    environment: dict[str, str]
    init: tuple[str, ...]

    @classmethod
    def of(cls, spec: PlayerSpec, key: str) -> Self:
        if not (words := split_words(spec.options[key])):
            raise ValueError(f"{key}= needs a command")
        folder = spec.options.get("dir")
        folder = folder and str(Path(folder).expanduser())
        return cls(words, folder, spec.options.get("version"), spec.group("env"), spec.init)

    def identity(self) -> dict[str, Any]:
        given = {"command": self.words, "env": self.environment, "init": list(self.init)}
        known: dict[str, Any] = {key: value for key, value in given.items() if value}
        if self.version is not None:
            return known | {"version": self.version}
        return known | {"checksum": " ".join(map(checksum.of_file, self.files()))}

    def files(self) -> list[Path]:
        """The program and, unless it has a `version`, the files that it is told of."""
        program = find_program(self.words[0], self.folder)
        words = [*self.words[1:], *(word for command in self.init for word in command.split())]
        words += [f"{name}={value}" for name, value in self.environment.items()]
        named = named_files(words, self.folder) if self.version is None else []
        return [program] * os.access(program, os.R_OK) + named


def named_files(words: list[str], folder: str | None = None) -> list[Path]:
    """The files that arguments such as `FILE` and `NAME=FILE` name, but for logs."""
    files = []
    for before, word in pairwise(["", *words]):
        option, _, value = word.rpartition("=")
        path = Path(folder or "", os.path.expanduser(value))  # noqa: PTH111 (Path raises for an unknown user)
        label = f"{before if before.startswith('-') else ''} {option} {path.name}"
        # Unlike Path.is_file, this takes a word that is too long for a file name.
        if os.path.isfile(path) and os.access(path, os.R_OK) and not _LOG.search(label):  # noqa: PTH113
            files.append(path)
    return files
