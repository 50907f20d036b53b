"""What a referee wants to know of a player besides its moves."""

from collections.abc import Iterable
from pathlib import Path

from flipstakes._players import checksum
from flipstakes._players.log import Log


class Monitor:
    """Holds the player's log, its warnings, and the files that must not change under it."""

    def __init__(self, name: str = "the player", log: Log | None = None) -> None:
        self.log = log
        self.warnings: list[str] = []
        self._name = name
        self._checksums: dict[Path, str | None] = {}

    def warn(self, text: str) -> None:
        """`text` follows the player's name."""
        if (warning := f"{self._name} {text}") not in self.warnings:
            self.warnings.append(warning)

    def watch(self, files: Iterable[Path]) -> None:
        for file in files:
            self._checksums.setdefault(file, _checksum(file))

    def check(self) -> None:
        for file, first in self._checksums.items():
            if _checksum(file) != first:
                raise self.changed(str(file))

    def changed(self, part: str) -> RuntimeError:
        return RuntimeError(
            f"{part} changed during the match, so {self._name} is no longer the same player; "
            "no game since the change was counted. If it writes that file, give it version="
        )


def _checksum(file: Path) -> str | None:
    try:
        return checksum.of_file(file)
    except OSError:
        return None
