"""The computer's side in a game of Othello: its name on the screen, and its book."""

import re
from dataclasses import replace

from flipstakes._players import Timing, parse_player
from flipstakes._players.othello import Opponent, configure, level_of
from flipstakes._support.text import printable, shorten
from flipstakes._support.wording import _
from flipstakes.othello import Board

_BOOK_LEVEL = 6  # Lower levels would play a perfect opening, and then like a beginner.


def plain_level(description: str) -> float | None:
    """That of a player who is a level and nothing more."""
    found = re.fullmatch(r"level=(\d{1,2}(?:\.\d{1,3})?)", description)
    return float(found[1]) if found else None


def player_label(name: str) -> str:
    if plain_level(name):
        return _("Level {level}", level=name.removeprefix("level="))
    return shorten(printable(name), 20)


def start_opponent(description: str, start: Board) -> Opponent:
    spec = parse_player(description)
    if (level_of(spec) or 0) >= _BOOK_LEVEL:
        spec = replace(spec, options={"book": "builtin", **spec.options})
    config = configure(spec, Timing(), in_process=False, sets_boards=start != Board())
    name = player_label(spec.name)
    return Opponent(replace(config, name=str(name)), name)
