"""The names that people give their games. They have a file of their own, so no format holds one."""

from contextlib import suppress
from pathlib import Path
from typing import TypedDict

from flipstakes._session import folder
from flipstakes._support.files import error_context, read_text, write_text
from flipstakes._support.locks import Claim
from flipstakes._support.saves import MAX_FILE_BYTES, checked_save, compose, parsed
from flipstakes._support.text import printable
from flipstakes._support.wording import _
from flipstakes.web.schema import Place

FORMAT, VERSION = "flipstakes-names", 1
_LONGEST = 80


class _Fields(TypedDict):
    names: dict[str, str]


class Names:
    """As the file has them now. A damaged one has none, and `rename` says what is wrong."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        with suppress(ValueError, OSError):
            self._names = _read()

    def of(self, place: Place) -> str:
        """Empty for a game that was given none."""
        return printable(self._names.get(_key(place), ""))


def rename(place: Place, title: str) -> None:
    """An empty title takes the name away."""
    if len(title := " ".join(title.split())) > _LONGEST:
        raise ValueError(_("a name has at most {most} characters", most=_LONGEST))
    with Claim(_path(), wait=True):
        names = {key: name for key, name in (_read() | {_key(place): title}).items() if name}
        write_text(_path(), compose({"format": FORMAT, "version": VERSION, "names": names}))


def _key(place: Place) -> str:
    return f"{place.kind}/{place.name}"


def _path() -> Path:
    return folder("names.json")


def _read() -> dict[str, str]:
    if not _path().exists():
        return {}
    text = read_text(_path(), MAX_FILE_BYTES)
    with error_context(_path()):
        return checked_save(parsed(text), FORMAT, "list of names", VERSION, _Fields)["names"]
