"""The list of saved games, a page at a time."""

from pathlib import Path
from typing import Any

from flipstakes._session import SaveFile, saved_games
from flipstakes._support.text import printable
from flipstakes.web.kinds import KINDS
from flipstakes.web.rooms import name_of

_PAGE = 12


def page(first: int) -> dict[str, Any]:
    """The latest first, but for those that are empty. `next` begins the next page."""
    files = [
        (path.stat().st_mtime, kind, path)
        for kind in KINDS
        for path in saved_games(KINDS[kind].FOLDER)
    ]
    listed: list[dict[str, Any]] = []
    for index, (time, kind, path) in enumerate(sorted(files, reverse=True)[first:], first):
        if summary := _summary(kind, path):
            if len(listed) == _PAGE:
                return {"saves": listed, "next": index}
            listed.append(summary | {"kind": kind, "name": name_of(path), "time": time})
    return {"saves": listed, "next": None}


def _summary(kind: str, path: Path) -> dict[str, Any] | None:
    """A file that does not open is listed too, and says why when it is tapped."""
    try:
        return KINDS[kind].summary(SaveFile(KINDS[kind].FOLDER, path).read())
    except (ValueError, OSError):
        return {"title": printable(path.name), "detail": "It cannot be opened"}
