"""The addresses that the page uses. They are private: only this release's page need know them."""

import io
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from flipstakes._session import SaveFile, saved_games
from flipstakes._support.saves import compose
from flipstakes.othello import write_games
from flipstakes.web import uploads
from flipstakes.web.kinds import KINDS
from flipstakes.web.rooms import NAME, Lobby, Room
from flipstakes.web.stream import Stream

T = TypeVar("T")

MAX_COMMAND, MAX_UPLOAD = 64 << 10, 2 << 20
_SAVES_LISTED, _SAVES_READ = 25, 200
_STATIC = Path(__file__).with_name("static")


def application(lobby: Lobby) -> Starlette:
    routes = [
        Route("/", FileResponse(_STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Mount("/shared", StaticFiles(directory=_STATIC.parents[1] / "templates" / "shared")),
        Route("/api/home", _home),
        Route("/api/upload", _upload, methods=["POST"]),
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


async def _home(request: Request) -> Response:
    choices = {name: kind.choices() for name, kind in KINDS.items()}
    return _json({"choices": choices, "saves": await run_in_threadpool(_saves)})


async def _create(request: Request) -> Response:
    kind, lobby = _kind(request), request.app.state.lobby
    options = await _parsed(request, dict[str, Any])
    return _json(lobby.add(kind, KINDS[kind].create(options, lobby.explorer)))


async def _upload(request: Request) -> Response:
    data, lobby = await _body(request, MAX_UPLOAD), request.app.state.lobby
    read = await run_in_threadpool(
        uploads.read, data, request.query_params.get("game"), lobby.explorer
    )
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
    elif wanted in ("pgn", "sgf", "ggf", "txt") and hasattr(room.session, "record"):
        with warnings.catch_warnings(action="ignore"):  # the page says what each format keeps
            write_games([room.session.record()], out := io.BytesIO(), format=wanted)
        data = out.getvalue()
    else:
        raise ValueError("the game cannot be written in that format")
    named = f'attachment; filename="{room.session.file.path.stem}.{wanted}"'
    return Response(data, 200, {"Content-Disposition": named}, "application/octet-stream")


def _saves() -> list[dict[str, Any]]:
    """The latest of each kind, but for those that are empty or cannot be read."""
    found = []
    for name, kind in KINDS.items():
        listed: list[dict[str, Any]] = []
        for path in saved_games(kind.FOLDER)[:_SAVES_READ]:
            if len(listed) < _SAVES_LISTED and NAME.fullmatch(path.stem):
                with suppress(ValueError, OSError):
                    if summary := kind.summary(SaveFile(kind.FOLDER, path).read()):
                        place = {"kind": name, "name": path.stem, "time": path.stat().st_mtime}
                        listed.append(summary | place)
        found += listed
    return sorted(found, key=lambda each: -each["time"])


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


def _json(document: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(document), status, media_type="application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    message = str(error).encode(errors="replace").decode()
    return _json({"error": message}, 500 if isinstance(error, OSError) else 422)
