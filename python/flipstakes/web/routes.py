"""The addresses that the page uses. They are private: only this release's page need know them."""

import io
import mimetypes
import warnings
from typing import Any
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from flipstakes._session import Opener
from flipstakes._session.othello import OthelloSession, Study
from flipstakes._support.saves import MAX_FILE_BYTES, compose
from flipstakes.othello import write_games
from flipstakes.web import uploads
from flipstakes.web.answers import (
    MAX_COMMAND,
    answer,
    as_json,
    body_of,
    lobby_of,
    number_in,
    reader_of,
)
from flipstakes.web.encoding import decode
from flipstakes.web.language import SHARED, STATIC, page_catalogue
from flipstakes.web.rooms import Room, name_of
from flipstakes.web.saves import list_routes
from flipstakes.web.schema import Contents
from flipstakes.web.stream import Stream
from flipstakes.web.studies import kept, study_routes

MAX_UPLOAD = MAX_FILE_BYTES
_RECORDS = {"pgn": "pgn", "sgf": "sgf", "ggf": "ggf", "txt": "transcript"}


def page_routes() -> list[BaseRoute]:
    """The page itself, which holds nothing of any game."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text
    return [
        Route("/", _page),
        Mount("/static", StaticFiles(directory=STATIC)),
        Mount("/shared", StaticFiles(directory=SHARED)),
        Route("/api/words", _words),
    ]


def game_routes() -> list[BaseRoute]:
    return [
        *list_routes(),
        *study_routes(),
        Route("/api/upload", _upload, methods=["POST"]),
        Route("/api/{kind}", _offer),
        Route("/api/{kind}", _begin, methods=["POST"]),
        Route("/api/{kind}/{name}", _state),
        Route("/api/{kind}/{name}", _act, methods=["POST"]),
        Route("/api/{kind}/{name}/events", _events),
        Route("/api/{kind}/{name}/download", _download),
    ]


async def _page(request: Request) -> Response:
    return FileResponse(STATIC / "index.html")


async def _words(request: Request) -> Response:
    return as_json(page_catalogue(reader_of(request)))


async def _offer(request: Request) -> Response:
    return answer(request, await run_in_threadpool(_opener(request).offer))


async def _begin(request: Request) -> Response:
    opener = _opener(request)
    options = decode(await body_of(request, MAX_COMMAND), opener.OPTIONS)
    session = await run_in_threadpool(opener.begin, options)  # Finding puzzles takes a while.
    return answer(request, lobby_of(request).add(request.path_params["kind"], session))


async def _upload(request: Request) -> Response:
    data, lobby = await body_of(request, MAX_UPLOAD), lobby_of(request)
    read = await run_in_threadpool(uploads.read, data, number_in(request, "game"), lobby)
    if isinstance(read, Contents):
        return answer(request, read)
    session = read.session
    place = kept(lobby, session) if isinstance(session, Study) else lobby.add(read.kind, session)
    place.warnings = read.warnings
    return answer(request, place)


async def _state(request: Request) -> Response:
    return as_json(_room(request).update(reader_of(request)))


async def _act(request: Request) -> Response:
    data, language, room = await body_of(request, MAX_COMMAND), reader_of(request), _room(request)
    room.act(decode(data, room.session.COMMANDS))
    return as_json(room.update(language))


async def _events(request: Request) -> Response:
    return Stream(_room(request), request.client.host if request.client else "", reader_of(request))


async def _download(request: Request) -> Response:
    session, wanted = _room(request).session, request.query_params.get("format", "json")
    if wanted == "json":
        data = compose(session.to_dict()).encode()
    elif wanted in _RECORDS and isinstance(session, OthelloSession | Study):
        game = session.record(reader_of(request))
        with warnings.catch_warnings(action="ignore"):  # the page says what each format keeps
            write_games([game], out := io.BytesIO(), format=_RECORDS[wanted])
        data = out.getvalue()
    else:
        raise ValueError("the game cannot be written in that format")
    named = f"attachment; filename*=UTF-8''{quote(name_of(session.file.path), safe='')}.{wanted}"
    return Response(data, 200, {"Content-Disposition": named}, "application/octet-stream")


def _opener(request: Request) -> Opener[Any]:
    return lobby_of(request).opener(request.path_params["kind"])


def _room(request: Request) -> Room:
    _opener(request)
    return lobby_of(request).room(request.path_params["kind"], request.path_params["name"])
