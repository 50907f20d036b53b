"""The list of saved games, a page at a time: search, names, and deletion that can be undone."""

import os
import time
import unicodedata
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypedDict

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from flipstakes._session import Opener, SaveFile, Summary, folder, saved_games
from flipstakes._support.files import error_context, read_text, write_text
from flipstakes._support.locks import Claim
from flipstakes._support.saves import MAX_FILE_BYTES, checked_save, compose
from flipstakes._support.text import printable
from flipstakes._support.wording import Language, _
from flipstakes.web.answers import MAX_COMMAND, answer, body_of, lobby_of, number_in, reader_of
from flipstakes.web.encoding import decode
from flipstakes.web.rooms import file_named, name_of
from flipstakes.web.schema import Place, Renaming, Save, Saves

NAMES_FORMAT, NAMES_VERSION = "flipstakes-names", 1

_PAGE = 12
_LONGEST_NAME = 80
_BIN = "deleted"
_SECONDS_IN_THE_BIN = 30 * 24 * 3600


class _Names(TypedDict):
    names: dict[str, str]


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
    names, wanted = {}, _folded(search).split()
    with suppress(ValueError, OSError):  # Renaming says what is wrong.
        names = _read_names()
    listed: list[Save] = []
    for index, (changed, kind, path) in enumerate(sorted(files, reverse=True)[first:], first):
        if not (summary := _summary(openers[kind], path, changed)):
            continue
        place = Place(kind, name_of(path))
        save = Save(place, changed / 1e9, summary, printable(names.get(_key(place), "")))
        if not wanted or _matches(save, wanted, language):
            if len(listed) == _PAGE:
                return Saves(listed, index)
            listed.append(save)
    return Saves(listed, None)


async def _list(request: Request) -> Response:
    first, search = number_in(request, "from") or 0, request.query_params.get("search", "")
    arguments = (lobby_of(request).openers, first, search, reader_of(request))
    return answer(request, await run_in_threadpool(page, *arguments))


async def _rename(request: Request) -> Response:
    """Names have a file of their own, so that no game's format need hold one."""
    wish: Renaming = decode(await body_of(request, MAX_COMMAND), Renaming)
    file_named(_folder_of(request, wish.place), wish.place.name)
    if len(title := " ".join(wish.title.split())) > _LONGEST_NAME:
        raise ValueError(_("a name has at most {most} characters", most=_LONGEST_NAME))
    with Claim(_names_path(), wait=True):
        names = {
            key: name for key, name in (_read_names() | {_key(wish.place): title}).items() if name
        }
        fields = {"format": NAMES_FORMAT, "version": NAMES_VERSION, "names": names}
        write_text(_names_path(), compose(fields))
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


def _matches(save: Save, words: list[str], language: Language) -> bool:
    day = time.strftime("%Y-%m-%d", time.localtime(save.time))
    parts = (save.title, save.summary.title, save.summary.detail, day)
    text = _folded(" ".join(map(language.word, parts)))
    return all(word in text for word in words)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKD", text).casefold()


def _key(place: Place) -> str:
    return f"{place.kind}/{place.name}"


def _names_path() -> Path:
    return folder("names.json")


def _read_names() -> dict[str, str]:
    if not _names_path().exists():
        return {}
    text = read_text(_names_path(), MAX_FILE_BYTES)
    with error_context(_names_path()):
        fields = msgspec.json.decode(text, type=dict)
        return checked_save(fields, NAMES_FORMAT, "list of names", NAMES_VERSION, _Names)["names"]
