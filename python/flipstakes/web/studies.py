"""The ways from one Othello screen to the next: a game to its analysis, and that to practice."""

from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from flipstakes._session import SaveFile
from flipstakes._session.othello import OthelloSession, Study, StudyPractice
from flipstakes.web.answers import MAX_COMMAND, answer, body_of, lobby_of, reader_of
from flipstakes.web.encoding import decode
from flipstakes.web.rooms import Lobby, name_of
from flipstakes.web.schema import Place


def study_routes() -> list[BaseRoute]:
    return [
        Route("/api/othello/{name}/analysis", _analysis, methods=["POST"]),
        Route("/api/study/{name}/practice", _practice, methods=["POST"]),
    ]


def kept(lobby: Lobby, study: Study) -> Place:
    """Takes in a study that is named after its game, unless that game has its analysis already."""
    if study.file.path.exists():
        with suppress(ValueError):
            known = _study(lobby, name := name_of(study.file.path))
            if known.tree.root.end().board == study.tree.root.end().board:
                return Place("study", name)
        study.file = SaveFile(study.file.game)
    return lobby.add("study", study)


async def _analysis(request: Request) -> Response:
    """A game's analysis has the game's name."""
    lobby, name = lobby_of(request), request.path_params["name"]
    session = lobby.room("othello", name).session
    assert isinstance(session, OthelloSession)
    game = session.record(reader_of(request))
    study = lobby.studies.of(game, name=session.file.path.stem)
    try:
        known = _study(lobby, name)
    except HTTPException as error:
        if error.status_code != 404:
            raise
    except ValueError:  # A damaged file is left as it is.
        study.file = SaveFile(study.file.game)
    else:
        known.follow(game, session.side)
        lobby.room("study", name).game_changed()
        return answer(request, Place("study", name))
    study.follow(game, session.side)
    return answer(request, lobby.add("study", study))


async def _practice(request: Request) -> Response:
    options = decode(await body_of(request, MAX_COMMAND), StudyPractice)
    lobby, name = lobby_of(request), request.path_params["name"]
    session = lobby.practice.of_study(_study(lobby, name), name, options)
    return answer(request, lobby.add("practice", session))


def _study(lobby: Lobby, name: str) -> Study:
    session = lobby.room("study", name).session
    assert isinstance(session, Study)
    return session
