"""The addresses that the page uses. They are private: only this release's page need know them."""

import io
import mimetypes
import warnings
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from flipstakes._session import Opener
from flipstakes._session.longshot import LongShotSession, RaceSession
from flipstakes._session.longshot.schema import Edit
from flipstakes._session.othello import OthelloSession, Study
from flipstakes._support.saves import MAX_FILE_BYTES, compose
from flipstakes._support.wording import ENGLISH, Language, _, cause_of, sentence
from flipstakes.othello import write_games
from flipstakes.web import saves, uploads
from flipstakes.web.encoding import decode, encode
from flipstakes.web.language import SHARED, STATIC, language_of, page_catalogue
from flipstakes.web.rooms import Lobby, Room, name_of
from flipstakes.web.schema import Contents
from flipstakes.web.stream import Stream

MAX_COMMAND, MAX_UPLOAD = 64 << 10, MAX_FILE_BYTES
_RECORDS = {"pgn": "pgn", "sgf": "sgf", "ggf": "ggf", "txt": "transcript"}


def application(lobby: Lobby, language: Language | None) -> Starlette:
    """Without a `language`, each browser gets its own."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text
    routes = [
        Route("/", _page),
        Mount("/static", StaticFiles(directory=STATIC)),
        Mount("/shared", StaticFiles(directory=SHARED)),
        Route("/api/words", _words),
        Route("/api/saves", _saves),
        Route("/api/upload", _upload, methods=["POST"]),
        Route("/api/{kind}", _offer),
        Route("/api/{kind}", _begin, methods=["POST"]),
        Route("/api/{kind}/{name}", _state),
        Route("/api/{kind}/{name}", _act, methods=["POST"]),
        Route("/api/{kind}/{name}/draft", _draft, methods=["POST"]),
        Route("/api/{kind}/{name}/events", _events),
        Route("/api/{kind}/{name}/download", _download),
    ]
    refused = (HTTPException, ValueError, OSError, ClientDisconnect)
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys(refused, _refuse))
    app.state.lobby, app.state.language = lobby, language
    return app


async def _page(request: Request) -> Response:
    return FileResponse(STATIC / "index.html")


async def _words(request: Request) -> Response:
    return _json(page_catalogue(_language(request)))


async def _saves(request: Request) -> Response:
    first = _number(request, "from") or 0
    return _answer(request, await run_in_threadpool(saves.page, _lobby(request).openers, first))


async def _offer(request: Request) -> Response:
    return _answer(request, _opener(request).offer())


async def _begin(request: Request) -> Response:
    opener = _opener(request)
    session = opener.begin(decode(await _body(request, MAX_COMMAND), opener.OPTIONS))
    return _answer(request, _lobby(request).add(request.path_params["kind"], session))


async def _upload(request: Request) -> Response:
    data, lobby = await _body(request, MAX_UPLOAD), _lobby(request)
    read = await run_in_threadpool(uploads.read, data, _number(request, "game"), lobby)
    if isinstance(read, Contents):
        return _answer(request, read)
    place = lobby.add(read.kind, read.session)
    place.warnings = read.warnings
    return _answer(request, place)


async def _state(request: Request) -> Response:
    return _json(_room(request).update(_language(request)))


async def _act(request: Request) -> Response:
    data, language, room = await _body(request, MAX_COMMAND), _language(request), _room(request)
    room.act(decode(data, room.session.COMMANDS))
    return _json(room.update(language))


async def _draft(request: Request) -> Response:
    edits = decode(await _body(request, MAX_COMMAND), list[Edit])
    if not isinstance(session := _room(request).session, LongShotSession | RaceSession):
        raise HTTPException(404)
    return _answer(request, session.draft(edits))


async def _events(request: Request) -> Response:
    return Stream(_room(request), request.client.host if request.client else "", _language(request))


async def _download(request: Request) -> Response:
    session, wanted = _room(request).session, request.query_params.get("format", "json")
    if wanted == "json":
        data = compose(session.to_dict()).encode()
    elif wanted in _RECORDS and isinstance(session, OthelloSession | Study):
        game = session.record(_language(request))
        with warnings.catch_warnings(action="ignore"):  # the page says what each format keeps
            write_games([game], out := io.BytesIO(), format=_RECORDS[wanted])
        data = out.getvalue()
    else:
        raise ValueError("the game cannot be written in that format")
    named = f"attachment; filename*=UTF-8''{quote(name_of(session.file.path), safe='')}.{wanted}"
    return Response(data, 200, {"Content-Disposition": named}, "application/octet-stream")


def _number(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    if text is not None and not (text.isdecimal() and len(text) < 10):
        raise ValueError(f"{name} must be a whole number")
    return None if text is None else int(text)


def _lobby(request: Request) -> Lobby:
    lobby: Lobby = request.app.state.lobby
    return lobby


def _language(request: Request) -> Language:
    return language_of(request, request.app.state.language)


def _opener(request: Request) -> Opener[Any]:
    if not (opener := _lobby(request).openers.get(request.path_params["kind"])):
        raise HTTPException(404)
    return opener


def _room(request: Request) -> Room:
    _opener(request)
    return _lobby(request).room(request.path_params["kind"], request.path_params["name"])


async def _body(request: Request, limit: int) -> bytes:
    def check(size: int) -> None:
        if size > limit:
            raise HTTPException(
                413, _("that is larger than the limit of {most:,} bytes", most=limit)
            )

    check(int(request.headers.get("content-length", 0)))
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        check(len(data))
    return bytes(data)


def _answer(request: Request, document: object) -> Response:
    return _json(encode(document, _language(request)))


def _json(data: bytes) -> Response:
    return Response(data, media_type="application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        cause, status = error.detail, error.status_code
    else:
        cause, status = cause_of(error), 500 if isinstance(error, OSError) else 422
    try:
        language = _language(request)
    except ValueError:  # the language may be the very thing that is refused
        language = ENGLISH
    return PlainTextResponse(sentence(cause).worded(language).encode(errors="replace"), status)
