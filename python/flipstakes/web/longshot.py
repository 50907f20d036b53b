"""Long Shot's own addresses: the questions that change no game, and the form of a box."""

from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from flipstakes._session import AnySession
from flipstakes._session.longshot import BoxDraft, BoxEditor, PageSession, RaceSession, schema
from flipstakes.web.answers import MAX_COMMAND, answer, body_of, lobby_of, number_in
from flipstakes.web.encoding import decode

_MAX_FORM = 4 << 20
"""It holds a whole edition."""


def queries(path: str, session_of: Callable[[Request], AnySession]) -> list[BaseRoute]:
    """The table and the phones ask the same, each under its own `path`."""

    def game_of(request: Request) -> PageSession:
        if not isinstance(session := session_of(request), PageSession):
            raise HTTPException(404)
        return session

    async def draft(request: Request) -> Response:
        edits = decode(await body_of(request, MAX_COMMAND), list[schema.Edit])
        if not isinstance(session := session_of(request), PageSession | RaceSession):
            raise HTTPException(404)
        return answer(request, session.draft(edits))

    async def moment(request: Request) -> Response:
        replay, step = game_of(request).replay(), number_in(request, "step") or 0
        return answer(request, await run_in_threadpool(replay.moment, step))

    async def attempt(request: Request) -> Response:
        step, action = decode(await body_of(request, MAX_COMMAND), tuple[int, str])
        replay = game_of(request).replay()
        return answer(request, await run_in_threadpool(replay.attempt, step, action))

    return [
        Route(f"{path}/draft", draft, methods=["POST"]),
        Route(f"{path}/moment", moment),
        Route(f"{path}/attempt", attempt, methods=["POST"]),
    ]


def table_routes() -> list[BaseRoute]:
    def named(kind: str) -> Callable[[Request], AnySession]:
        return lambda request: lobby_of(request).room(kind, request.path_params["name"]).session

    return [
        *queries("/api/longshot/{name}", named("longshot")),
        *queries("/api/race/{name}", named("race")),
        Route("/api/box/form", _box_form, methods=["POST"]),
        Route("/api/box/save", _box_save, methods=["POST"]),
    ]


async def _box_form(request: Request) -> Response:
    return answer(request, await run_in_threadpool((await _editor(request)).state))


async def _box_save(request: Request) -> Response:
    """In the server's own thread, so that two saves never choose the same new file."""
    return answer(request, (await _editor(request)).save())


async def _editor(request: Request) -> BoxEditor:
    draft = decode(await body_of(request, _MAX_FORM), BoxDraft)
    return await run_in_threadpool(BoxEditor.of, draft)
