"""An outside program as a player: where it is, and what tells one build of it from another."""

import os
import re
from dataclasses import dataclass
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

    @classmethod
    def of(cls, spec: PlayerSpec, key: str) -> Self:
        if not (words := split_words(spec.options[key])):
            raise ValueError(f"{key}= needs a command")
        folder = spec.options.get("dir")
        return cls(words, folder and str(Path(folder).expanduser()), spec.options.get("version"))

    def identity(self) -> dict[str, Any]:
        """Covers the program and the files that its arguments name, such as a script or weights."""
        if self.version is not None:
            return {"command": self.words, "version": self.version}
        files = [find_program(self.words[0], self.folder)]
        for before, word in zip(["", *self.words[1:]], self.words[1:], strict=False):
            option, _, value = word.rpartition("=")
            path = Path(self.folder or "", value)
            label = f"{before if before.startswith('-') else ''} {option} {path.name}"
            # Unlike Path.is_file, this takes a word that is too long for a file name.
            if os.path.isfile(path) and not _LOG.search(label):  # noqa: PTH113
                files.append(path)
        readable = [path for path in files if os.access(path, os.R_OK)]
        return {"command": self.words, "checksum": " ".join(map(checksum.of_file, readable))}
