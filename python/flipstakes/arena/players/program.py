"""An outside program as a player: where it is, and what tells one build of it from another."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from flipstakes.arena.players import checksum
from flipstakes.arena.players.faults import Fault
from flipstakes.arena.players.process import Child
from flipstakes.arena.players.spec import PlayerSpec, split_words

_GAME_FOLDERS = ("/usr/games", "/usr/local/games")  # Debian's, which root's PATH leaves out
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

    def start(self) -> Child:
        return Child([str(self._executable()), *self.words[1:]], self.folder)

    def identity(self) -> dict[str, Any]:
        """Covers the program and the files that its arguments name, such as a script or weights."""
        if self.version is not None:
            return {"command": self.words, "version": self.version}
        files = [self._executable()]
        for before, word in zip(["", *self.words[1:]], self.words[1:], strict=False):
            option, _, value = word.rpartition("=")
            path = Path(self.folder or "", value)
            label = f"{before if before.startswith('-') else ''} {option} {path.name}"
            # Unlike Path.is_file, this takes a word that is too long for a file name.
            if os.path.isfile(path) and not _LOG.search(label):  # noqa: PTH113
                files.append(path)
        readable = [path for path in files if os.access(path, os.R_OK)]
        return {"command": self.words, "checksum": " ".join(map(checksum.of_file, readable))}

    def _executable(self) -> Path:
        if self.folder and not Path(self.folder).is_dir():
            raise Fault("crash", f"has no folder {self.folder}")
        name = os.path.expanduser(self.words[0])  # noqa: PTH111 (Path would drop a leading ./)
        search = os.pathsep.join([*os.get_exec_path(), *_GAME_FOLDERS])
        in_folder = self.folder and shutil.which(Path(self.folder, name).absolute())
        if found := in_folder or shutil.which(name, path=search):
            return Path(found).absolute()
        if Path(self.folder or "", name).is_file():
            raise Fault("crash", f"cannot run {name}: a program must be executable and on the PATH")
        raise Fault("crash", f"needs the program {name}, which was not found")
