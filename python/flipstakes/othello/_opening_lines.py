"""The openings of a match or an environment: built in, from a file or from a list."""

import os
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeAlias

from flipstakes._core.othello import Board
from flipstakes._support.arguments import whole_number, wrong_type
from flipstakes._support.files import StrPath, error_context
from flipstakes._support.text import counted
from flipstakes.othello._formats.reading import read_games
from flipstakes.othello._formats.transcript import parse as parse_transcript
from flipstakes.othello._game import Game
from flipstakes.othello._openings import built_in_openings

MAX_OPENINGS = 2_000_000

Openings: TypeAlias = StrPath | Iterable[str | Game | Board]


def opening_lines(
    given: Openings, encoding: str | None, moves: int | None = None
) -> tuple[str, ...]:
    """As move lists, which every protocol can play, where they have one; otherwise as boards.

    Each line of a game with variations is one. With `moves`, only its first so many count.
    """
    if isinstance(given, str | os.PathLike):
        name, games = os.fspath(given), read_games(given, encoding=encoding)
    elif isinstance(given, Iterable):
        name, games = "openings", _listed(given)
    else:
        raise wrong_type("openings", "a path or a list", given)
    games = (line for game in games for line in game.lines())
    if moves is not None:
        games = _beginnings(games, whole_number("opening_moves", moves, 1, 59), name)
    start, count = Board(), 0
    openings: dict[Board, str] = {}
    for count, game in enumerate(games, 1):
        if count > MAX_OPENINGS:
            raise ValueError(f"{name} has more than the limit of {MAX_OPENINGS:,} openings")
        if game.board.is_over():
            remedy = "--opening-moves N takes each game's first N moves"
            raise ValueError(f"{name}: opening {count} is a finished game; {remedy}")
        text = game.transcript() if game.start == start else game.board.to_text()
        openings.setdefault(game.board, text)
    if not openings:
        raise ValueError(f"{name} holds no openings")
    if repeats := count - len(openings):
        message = f"{name}: left out {counted(repeats, 'opening')} whose position came earlier"
        warnings.warn(message, stacklevel=3)
    return tuple(openings.values())


def _beginnings(games: Iterable[Game], moves: int, name: str) -> Iterator[Game]:
    """Passes do not count. A game that is over by then has no opening of that length."""
    ended = 0
    for game in games:
        if (opening := Game(game.transcript()[: 2 * moves], game.start)).board.is_over():
            ended += 1
        else:
            yield opening
    if ended:
        message = f"{name}: left out {counted(ended, 'game')} that ended within {moves} moves"
        warnings.warn(message, stacklevel=4)


@cache
def built_in_lines() -> tuple[str, ...]:
    return tuple(built_in_openings())


def _listed(openings: Iterable[object]) -> Iterator[Game]:
    for index, opening in enumerate(openings):
        with error_context(f"openings[{index}]"):
            if isinstance(opening, str):
                opening = parse_transcript(opening)
            elif isinstance(opening, Board):
                opening = Game(start=opening)
            elif not isinstance(opening, Game):
                raise wrong_type(f"openings[{index}]", "text, a Game or a Board", opening)
        yield opening
