"""Where the games of Othello's environments begin."""

from typing import Any

from flipstakes._support.arguments import instance
from flipstakes.envs._turns import known_options
from flipstakes.othello import Board, Game
from flipstakes.othello._internal import Openings, opening_lines, parse_transcript


def start_lines(openings: Openings | None) -> tuple[str, ...]:
    return ("",) if openings is None else opening_lines(openings, None)


def asked_start(options: dict[str, Any] | None, *others: str) -> Game | None:
    """What `options={"board": …}` names. `others` are the options that the caller reads itself."""
    given = known_options(options, "board", *others).get("board")
    if given is None:
        return None
    if isinstance(given, str):
        game = parse_transcript(given)
    else:
        game = given if isinstance(given, Game) else Game(start=instance("board", given, Board))
    if game.board.is_over():
        raise ValueError("board is a finished game")
    return game
