"""The list of saved games, a page at a time."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flipstakes._session import Opener, SaveFile, Summary, saved_games
from flipstakes._support.text import printable
from flipstakes._support.wording import _
from flipstakes.web.rooms import name_of
from flipstakes.web.schema import Place, Save, Saves

_PAGE = 12


def page(openers: Mapping[str, Opener[Any]], first: int) -> Saves:
    """The latest first, but for those in which nothing has happened."""
    files = [
        (path.stat().st_mtime, kind, path)
        for kind, opener in openers.items()
        for path in saved_games(opener.FOLDER)
    ]
    listed: list[Save] = []
    for index, (time, kind, path) in enumerate(sorted(files, reverse=True)[first:], first):
        if summary := _summary(openers[kind], path):
            if len(listed) == _PAGE:
                return Saves(listed, index)
            listed.append(Save(Place(kind, name_of(path)), time, summary))
    return Saves(listed, None)


def _summary(opener: Opener[Any], path: Path) -> Summary | None:
    """A file that does not open is listed too, and says why when it is tapped."""
    try:
        return opener.summary(SaveFile(opener.FOLDER, path).read())
    except (ValueError, OSError):
        return Summary(printable(path.name), _("It cannot be opened"))
