"""The list of saved games, a page at a time."""

from contextlib import suppress
from typing import Any

from flipstakes._session import SaveFile, saved_games
from flipstakes.web.kinds import KINDS
from flipstakes.web.rooms import NAME

_PAGE = 12


def page(first: int) -> dict[str, Any]:
    """The latest first, but for those that are empty or unreadable. `next` begins the next page."""
    files = [
        (path.stat().st_mtime, kind, path)
        for kind in KINDS
        for path in saved_games(KINDS[kind].FOLDER)
        if NAME.fullmatch(path.stem)
    ]
    listed: list[dict[str, Any]] = []
    for index, (time, kind, path) in enumerate(sorted(files, reverse=True)[first:], first):
        with suppress(ValueError, OSError):
            if summary := KINDS[kind].summary(SaveFile(KINDS[kind].FOLDER, path).read()):
                if len(listed) == _PAGE:
                    return {"saves": listed, "next": index}
                listed.append(summary | {"kind": kind, "name": path.stem, "time": time})
    return {"saves": listed, "next": None}
