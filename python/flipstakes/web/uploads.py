"""Turns what is pasted or dropped on the page into a session."""

import io
import threading
import warnings
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from flipstakes._session import AnySession
from flipstakes._session.othello import sentences
from flipstakes._support.arguments import whole_number
from flipstakes._support.saves import parsed
from flipstakes._support.text import printable
from flipstakes._support.wording import _, untranslated
from flipstakes.othello import Game, read_games
from flipstakes.othello._internal import analysis_file
from flipstakes.web.rooms import Lobby
from flipstakes.web.schema import Contents

MAX_GAMES = 10_000
_one_at_a_time = threading.Lock()  # catching warnings changes the whole process


class Opened(NamedTuple):
    kind: str
    session: AnySession
    warnings: tuple[str, ...] = ()


class _Upload(io.BytesIO):
    name = "the text"


def read(data: bytes, number: int | None, lobby: Lobby) -> Opened | Contents:
    """A saved game of ours, or Othello in any format. `number` picks one of several, from 1."""
    fields = {}
    with suppress(ValueError):
        fields = parsed(data)
    for kind, opener in lobby.openers.items():
        if (fields.get("format") or "") == opener.UPLOADED_FORMAT:
            return Opened(kind, opener.adopt(fields))
    games, said = _games(data)
    if len(games) > 1 and number is None:
        return Contents(list(map(sentences.heading, games)), said)
    game = games[whole_number("game", 1 if number is None else number, 1, len(games)) - 1]
    name = f"game-{sha256(analysis_file.compose(game).encode()).hexdigest()[:16]}"
    return Opened("study", lobby.studies.of(game, True, name), () if number else said)


def _games(data: bytes) -> tuple[list[Game], tuple[str, ...]]:
    errors: list[ValueError] = []

    def skip(error: ValueError) -> None:
        errors.append(error)
        if len(errors) > 100:
            raise errors[0]

    with _one_at_a_time, warnings.catch_warnings(record=True, action="always") as caught:
        games = list(islice(read_games(_Upload(data), on_error=skip), MAX_GAMES + 1))
    if not games:
        raise errors[0] if errors else ValueError(_("the text holds no game"))
    if len(games) > MAX_GAMES:
        raise ValueError(
            _("it holds more than {most:,} games; name it on the command line", most=MAX_GAMES)
        )
    said = [untranslated(printable(str(each.message))) for each in caught[:3]]
    if errors:
        first = untranslated(printable(str(errors[0])))
        said.append(_("{count} left out. The first: {cause}", count=len(errors), cause=first))
    return games, tuple(said)
