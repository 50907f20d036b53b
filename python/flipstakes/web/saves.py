"""The list of saved games, a page at a time: search, names, and deletion that can be undone."""

import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from flipstakes._session import Opener, SaveFile, Summary, folder, saved_games
from flipstakes._support.text import folded, printable
from flipstakes._support.wording import Language, _
from flipstakes.web.answers import MAX_COMMAND, answer, body_of, lobby_of, number_in, reader_of
from flipstakes.web.encoding import decode
from flipstakes.web.names import Names, rename
from flipstakes.web.rooms import file_named, name_of
from flipstakes.web.schema import Place, Renaming, Save, Saves

_PAGE = 12
_BIN = "deleted"
_SECONDS_IN_THE_BIN = 30 * 24 * 3600


def list_routes() -> list[BaseRoute]:
    return [
        Route("/api/saves", _list),
        Route("/api/saves/rename", _rename, methods=["POST"]),
        Route("/api/saves/delete", _delete, methods=["POST"]),
        Route("/api/saves/restore", _restore, methods=["POST"]),
    ]


def page(openers: Mapping[str, Opener[Any]], first: int, search: str, language: Language) -> Saves:
    """The latest first, but for those in which nothing has happened."""
    files = [
        (path.stat().st_mtime_ns, kind, path)
        for kind, opener in openers.items()
        for path in saved_games(opener.FOLDER)
    ]
    names, is_wanted = Names(), _matcher(search, language)
    listed: list[Save] = []
    for index, (changed, kind, path) in enumerate(sorted(files, reverse=True)[first:], first):
        if not (summary := _summary(openers[kind], path, changed)):
            continue
        place = Place(kind, name_of(path))
        save = Save(place, changed / 1e9, summary, names.of(place))
        if is_wanted(save):
            if len(listed) == _PAGE:
                return Saves(listed, index)
            listed.append(save)
    return Saves(listed, None)


async def _list(request: Request) -> Response:
    first, search = number_in(request, "from") or 0, request.query_params.get("search", "")
    arguments = (lobby_of(request).openers, first, search, reader_of(request))
    return answer(request, await run_in_threadpool(page, *arguments))


async def _rename(request: Request) -> Response:
    wish: Renaming = decode(await body_of(request, MAX_COMMAND), Renaming)
    file_named(_folder_of(request, wish.place), wish.place.name)
    rename(wish.place, wish.title)
    lobby_of(request).retitle(wish.place)
    return answer(request, wish.place)


async def _delete(request: Request) -> Response:
    place: Place = decode(await body_of(request, MAX_COMMAND), Place)
    path = file_named(games := _folder_of(request, place), place.name)
    lobby_of(request).vacate(place.kind, place.name)
    # Taking the file refuses a game that a command has open.
    with closing(SaveFile.existing(games.name, path)):
        (games / _BIN).mkdir(exist_ok=True)
        for old in (games / _BIN).glob("*.json"):
            if time.time() - old.stat().st_atime > _SECONDS_IN_THE_BIN:
                old.unlink()
        # The time of access starts its days in the bin, and the other keeps its place in the list.
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))
        path.replace(games / _BIN / path.name)
    return answer(request, place)


async def _restore(request: Request) -> Response:
    place: Place = decode(await body_of(request, MAX_COMMAND), Place)
    games = _folder_of(request, place)
    path = file_named(games / _BIN, place.name)
    is_taken = (games / path.name).exists()
    path.replace(SaveFile(games.name).path if is_taken else games / path.name)
    return answer(request, place)


def _folder_of(request: Request, place: Place) -> Path:
    return folder(lobby_of(request).opener(place.kind).FOLDER)


@lru_cache(maxsize=1 << 14)
def _summary(opener: Opener[Any], path: Path, changed: int) -> Summary | None:
    """A file that does not open is listed too, and says why when it is tapped."""
    try:
        return opener.summary(SaveFile(opener.FOLDER, path).read())
    except (ValueError, OSError):
        return Summary(printable(path.name), _("It cannot be opened"))


def _matcher(search: str, language: Language) -> Callable[[Save], bool]:
    """Each word may be a part of another, but the 2 of `Jan 2` is no part of 12 or of 2027."""
    words = [word.rstrip(".,") for word in folded(search).split()]
    patterns = [
        re.compile(rf"(?<!\d){word}(?!\d)" if re.fullmatch(r"\d\d?", word) else re.escape(word))
        for word in words
    ]

    def matches(save: Save) -> bool:
        day = _spellings(date.fromtimestamp(save.time), language.code)
        parts = (save.title, save.summary.title, save.summary.detail, day)
        text = folded(" ".join(map(language.word, parts)))
        return all(pattern.search(text) for pattern in patterns)

    return matches if words else lambda save: True


@lru_cache(maxsize=1 << 12)
def _spellings(day: date, code: str) -> str:
    """In ISO's way, and as the list shows it."""
    from babel import UnknownLocaleError
    from babel.dates import format_date

    with suppress(ValueError, UnknownLocaleError):  # A user's catalogue may have any name.
        return f"{day} {format_date(day, 'medium', code.replace('-', '_'))}"
    return str(day)
