"""A game of Othello against a level of the engine, or a friend."""

import random
from typing import Any

from flipstakes._session import YOU, SaveFile
from flipstakes._session.othello import (
    GAME,
    HUMAN,
    Analyzer,
    Explorer,
    OthelloSession,
    player_label,
    sentences,
)
from flipstakes._support.arguments import whole_number
from flipstakes._support.text import counted
from flipstakes.othello import PASS, Board, Color, Game, Move, built_in_openings, opening_name
from flipstakes.othello._internal import HIGHEST_LEVEL, SavedGame
from flipstakes.web.kinds import positions

FOLDER = GAME


def choices() -> dict[str, Any]:
    return {"levels": HIGHEST_LEVEL, "start": Board().to_text()}


def create(options: dict[str, Any], explorer: Explorer) -> OthelloSession:
    game, seed = positions.game_from(options), random.getrandbits(52)
    if options.get("opening"):
        moves = random.choice(built_in_openings())
        game = Game(moves, headers={"Opening": moves})
    players = {color: _player(options.get(color.value)) for color in Color}
    return OthelloSession(game, players, seed, SaveFile(GAME), Analyzer(positions.SECONDS))


def resume(file: SaveFile, explorer: Explorer) -> OthelloSession:
    return OthelloSession.resume(file, {}, Analyzer(positions.SECONDS))


def adopt(fields: dict[str, Any], explorer: Explorer) -> None:
    """An uploaded game opens as a study, so the players that it names are never made."""


def summary(fields: dict[str, Any]) -> dict[str, Any] | None:
    game, players, _, undone = SavedGame.from_dict(fields)
    if game.board == Board() and not undone:
        return None
    person = YOU if set(players.values()) != {HUMAN} else None
    names = {
        color: (person or str(color)) if player == HUMAN else player_label(player)
        for color, player in players.items()
    }
    played = counted(len(game.transcript()) // 2, "move")
    return {
        "title": " vs ".join(names.values()),
        "detail": sentences.verdict(game.board, names) if game.board.is_over() else played,
        "board": game.board.to_text(),
    }


def state(session: OthelloSession) -> dict[str, Any]:
    game, names, scores = session.game, session.names, session.scores
    boards, is_shown = list(game.boards()), session.shows_scores or session.is_over
    steps = zip([None, *boards], [PASS, *game.moves], boards, strict=False)
    return positions.position(game.board, names) | {
        "line": [
            positions.step(game.start, *step)
            | {"lead": session.leads.get(step[2]) if is_shown else None}
            for step in steps
        ],
        "opening": opening_name(game),
        "prompt": sentences.turn(game.board, names),
        "told": [sentences.told(*step, names) for step in sentences.recent(game)],
        "isThinking": session.waits_for_computer,
        "isPaused": session.is_paused,
        "hasPerson": session.has_person,
        "canUndo": session.can_undo,
        "canRedo": session.can_redo,
        "showsScores": session.shows_scores,
        "scores": positions.scores(scores if session.shows_scores else []),
        "hint": {"move": str(scores[0].move), "text": sentences.hint(scores[0])}
        if scores and session.wants_hint
        else None,
    }


def act(session: OthelloSession, command: list[Any]) -> None:
    match command:
        case ["play" | "hint", *_] if session.waits_for_computer:
            raise ValueError(f"it is the turn of {session.names[session.board.turn]}")
        case ["play", str(move)]:
            session.play(Move(move))
        case ["undo"]:
            session.undo()
        case ["redo"]:
            session.redo()
        case ["hint"]:
            session.ask_hint()
        case ["scores"]:
            session.toggle_scores()
        case ["pause"]:
            session.toggle_pause()
        case _:
            raise ValueError("there is no such command")


def _player(level: object) -> str:
    """A request gives a number and never a description, so it can name no program or file."""
    if level is None:
        return HUMAN
    if type(level) is not int:
        raise ValueError(f"a player is a person, or a level from 1 to {HIGHEST_LEVEL}")
    return f"level={whole_number('level', level, 1, HIGHEST_LEVEL)}"
