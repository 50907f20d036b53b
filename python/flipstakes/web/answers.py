"""What every route needs: a request's parts, an answer in its language, and a refusal."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute

from flipstakes._support.wording import ENGLISH, Language, _, cause_of, sentence
from flipstakes.web.encoding import encode
from flipstakes.web.language import language_of
from flipstakes.web.rooms import Lobby

MAX_COMMAND = 64 << 10


def app_of(routes: list[BaseRoute], lobby: Lobby, language: Language | None) -> Starlette:
    """Without a `language`, each browser gets its own."""
    refused = (HTTPException, ValueError, OSError, ClientDisconnect)
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys(refused, _refuse))
    app.state.lobby, app.state.language = lobby, language
    return app


def number_in(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    if text is not None and not (text.isdecimal() and len(text) < 10):
        raise ValueError(f"{name} must be a whole number")
    return None if text is None else int(text)


def lobby_of(request: Request) -> Lobby:
    lobby: Lobby = request.app.state.lobby
    return lobby


def reader_of(request: Request) -> Language:
    return language_of(request, request.app.state.language)


async def body_of(request: Request, limit: int) -> bytes:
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


def answer(request: Request, document: object) -> Response:
    return as_json(encode(document, reader_of(request)))


def as_json(data: bytes) -> Response:
    return Response(data, media_type="application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        cause, status = error.detail, error.status_code
    else:
        cause, status = cause_of(error), 500 if isinstance(error, OSError) else 422
    try:
        language = reader_of(request)
    except ValueError:  # the language may be the very thing that is refused
        language = ENGLISH
    return PlainTextResponse(sentence(cause).worded(language).encode(errors="replace"), status)
