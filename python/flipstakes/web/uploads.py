"""Turns what is pasted or dropped on the page into a session."""

import io
import json
import threading
import warnings
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from flipstakes._session import BaseSession
from flipstakes._session.othello import Explorer
from flipstakes._support.arguments import whole_number
from flipstakes._support.text import printable
from flipstakes.othello import Game, read_games
from flipstakes.web.kinds import KINDS, positions, study

MAX_GAMES = 10_000
_one_at_a_time = threading.Lock()  # catching warnings changes the whole process


class Opened(NamedTuple):
    kind: str
    session: BaseSession
    warnings: list[str]


class Contents(NamedTuple):
    """Several games, for the user to choose from."""

    games: list[dict[str, str]]
    warnings: list[str]


class _Upload(io.BytesIO):
    name = "the text"


def read(data: bytes, number: int | None, explorer: Explorer) -> Opened | Contents:
    """A saved game of ours, or Othello in any format. `number` picks one of several, from 1."""
    fields = None
    with suppress(ValueError, RecursionError):
        fields = json.loads(data)
    for name, kind in KINDS.items():
        if isinstance(fields, dict) and (session := kind.adopt(fields, explorer)):
            return Opened(name, session, [])
    games, said = _games(data)
    if len(games) > 1 and number is None:
        return Contents(list(map(positions.heading, games)), said)
    game = games[whole_number("game", 1 if number is None else number, 1, len(games)) - 1]
    return Opened("study", study.of(game, explorer, review=True), [] if number else said)


def _games(data: bytes) -> tuple[list[Game], list[str]]:
    errors: list[ValueError] = []

    def skip(error: ValueError) -> None:
        errors.append(error)
        if len(errors) > 100:
            raise errors[0]

    with _one_at_a_time, warnings.catch_warnings(record=True, action="always") as caught:
        games = list(islice(read_games(_Upload(data), on_error=skip), MAX_GAMES + 1))
    if not games:
        raise errors[0] if errors else ValueError("the text holds no game")
    if len(games) > MAX_GAMES:
        raise ValueError(f"it holds more than {MAX_GAMES:,} games; name it on the command line")
    said = [str(each.message) for each in caught[:3]]
    said += [f"{len(errors)} left out. The first: {each}" for each in errors[:1]]
    return games, list(map(printable, said))
