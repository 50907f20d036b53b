"""The name files that all the WTHOR files of a folder share."""

from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from flipstakes._support.files import atomic_writer
from flipstakes.othello._formats.headers import one_line
from flipstakes.othello._formats.wthor import layout

_MOST_NAMES = 0xFFFF


class Kind(NamedTuple):
    suffix: str
    width: int


PLAYERS, EVENTS = Kind("JOU", 20), Kind("TRN", 26)


class Names(dict[int, str]):
    """By number, each decoded when first needed. The file may be missing, or lack some."""

    def __init__(self, folder: Path | None, kind: Kind) -> None:
        self.kind = kind
        self.path = folder and _find(folder, kind)
        self.records = b""
        if self.path and self.path.is_file():
            with self.path.open("rb") as file:
                file.seek(layout.HEADER.size)
                self.records = file.read(kind.width * _MOST_NAMES)

    def __missing__(self, number: int) -> str:
        at = number * self.kind.width
        stored = self.records[at : at + self.kind.width].partition(b"\0")[0].strip()
        name = self[number] = stored.decode("latin-1") or f"#{number}"
        return name


class Register:
    """Gives numbers to names. It only adds, so the folder's other files keep their names."""

    def __init__(self, names: Names, highest_in_use: int) -> None:
        self.names = names
        self._stored = -(-len(names.records) // names.kind.width)
        self._numbers = {names[number]: number for number in reversed(range(self._stored))}
        self._count = max(self._stored, highest_in_use + 1)
        self._has_grown = not self._stored
        if not self._stored:
            names[0] = "???"
            self._numbers["???"] = 0

    def number(self, name: str) -> int:
        """0 stands for an unknown name."""
        stored = one_line(normalize("NFC", name)).encode("latin-1", "replace")
        fitting = stored.strip()[: self.names.kind.width - 1]
        name = fitting.strip().decode("latin-1")
        if not name or not self.names.path:
            return 0
        if name not in self._numbers:
            if self._count >= _MOST_NAMES:
                raise ValueError(f"{self.names.path} cannot hold more than {_MOST_NAMES:,} names")
            self.names[self._count], self._numbers[name] = name, self._count
            self._count += 1
            self._has_grown = True
        return self._numbers[name]

    def save(self) -> None:
        if not self.names.path or not self._has_grown:
            return
        width = self.names.kind.width
        with atomic_writer(self.names.path) as file:
            file.write(layout.header(names=min(self._count, _MOST_NAMES)))
            file.write(self.names.records.ljust(self._stored * width, b"\0"))
            for number in range(self._stored, min(self._count, _MOST_NAMES)):
                file.write(self.names.get(number, "").encode("latin-1").ljust(width, b"\0"))


def _find(folder: Path, kind: Kind) -> Path:
    wanted = (f"WTHOR.{kind.suffix}", f"WTH.{kind.suffix}")
    usual = folder / wanted[0]
    if usual.is_file() and not (folder / wanted[0].lower()).exists():
        return usual  # To list the folder for each of its files would take the square of its size.
    found = (path for path in folder.glob("[Ww][Tt][Hh]*") if path.name.upper() in wanted)
    return max(found, key=lambda path: (len(path.name), path.name), default=usual)
