"""The addresses that the page uses. They are private: only this release's page need know them."""

import io
import mimetypes
import warnings
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from flipstakes._support.saves import MAX_FILE_BYTES, compose
from flipstakes.othello import write_games
from flipstakes.web import saves, uploads
from flipstakes.web.kinds import KINDS
from flipstakes.web.rooms import Lobby, Room, name_of
from flipstakes.web.stream import Stream

T = TypeVar("T")

MAX_COMMAND, MAX_UPLOAD = 64 << 10, MAX_FILE_BYTES
_RECORDS = {"pgn": "pgn", "sgf": "sgf", "ggf": "ggf", "txt": "transcript"}
_STATIC = Path(__file__).with_name("static")


def application(lobby: Lobby) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text
    routes = [
        Route("/", _page),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Mount("/shared", StaticFiles(directory=_STATIC.parents[1] / "templates" / "shared")),
        Route("/api/saves", _saves),
        Route("/api/upload", _upload, methods=["POST"]),
        Route("/api/{kind}", _choices),
        Route("/api/{kind}", _create, methods=["POST"]),
        Route("/api/{kind}/{name}", _state),
        Route("/api/{kind}/{name}", _act, methods=["POST"]),
        Route("/api/{kind}/{name}/events", _events),
        Route("/api/{kind}/{name}/download", _download),
    ]
    refused = (HTTPException, ValueError, OSError, ClientDisconnect)
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys(refused, _refuse))
    app.state.lobby = lobby
    return app


async def _page(request: Request) -> Response:
    return FileResponse(_STATIC / "index.html")


async def _saves(request: Request) -> Response:
    return _json(await run_in_threadpool(saves.page, _number(request, "from") or 0))


async def _choices(request: Request) -> Response:
    return _json(KINDS[_kind(request)].choices())


async def _create(request: Request) -> Response:
    kind, lobby = _kind(request), request.app.state.lobby
    options = await _parsed(request, dict[str, Any])
    return _json(lobby.add(kind, KINDS[kind].create(options, lobby.explorer)))


async def _upload(request: Request) -> Response:
    data, lobby = await _body(request, MAX_UPLOAD), request.app.state.lobby
    read = await run_in_threadpool(uploads.read, data, _number(request, "game"), lobby.explorer)
    if isinstance(read, uploads.Contents):
        return _json(read._asdict())
    return _json(lobby.add(read.kind, read.session) | {"warnings": read.warnings})


async def _state(request: Request) -> Response:
    return Response(_room(request).state(), media_type="application/json")


async def _act(request: Request) -> Response:
    command = await _parsed(request, list[Any])
    _room(request).act(command)
    return await _state(request)


async def _events(request: Request) -> Response:
    return Stream(_room(request), request.client.host if request.client else "")


async def _download(request: Request) -> Response:
    room, wanted = _room(request), request.query_params.get("format", "json")
    if wanted == "json":
        data = compose(room.session.to_dict()).encode()
    elif wanted in _RECORDS and hasattr(room.session, "record"):
        with warnings.catch_warnings(action="ignore"):  # the page says what each format keeps
            write_games([room.session.record()], out := io.BytesIO(), format=_RECORDS[wanted])
        data = out.getvalue()
    else:
        raise ValueError("the game cannot be written in that format")
    named = (
        f"attachment; filename*=UTF-8''{quote(name_of(room.session.file.path), safe='')}.{wanted}"
    )
    return Response(data, 200, {"Content-Disposition": named}, "application/octet-stream")


def _number(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    if text is not None and not (text.isdecimal() and len(text) < 10):
        raise ValueError(f"{name} must be a whole number")
    return None if text is None else int(text)


def _kind(request: Request) -> str:
    if (kind := str(request.path_params["kind"])) not in KINDS:
        raise HTTPException(404, "there is no such kind of game")
    return kind


def _room(request: Request) -> Room:
    lobby: Lobby = request.app.state.lobby
    return lobby.room(_kind(request), request.path_params["name"])


async def _body(request: Request, limit: int) -> bytes:
    too_large = HTTPException(413, f"that is larger than the limit of {limit:,} bytes")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > limit:
            raise too_large
    return bytes(data)


async def _parsed(request: Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await _body(request, MAX_COMMAND), type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"the request cannot be read: {error}") from None


def _json(document: object) -> Response:
    return Response(msgspec.json.encode(document, enc_hook=str), media_type="application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return PlainTextResponse(error.detail, error.status_code)
    message = str(error).encode(errors="replace")
    return PlainTextResponse(message, 500 if isinstance(error, OSError) else 422)
