"""The computer's side in a game of Othello: its name on the screen, and its book."""

import re
from dataclasses import replace

from flipstakes._players import Timing, parse_player
from flipstakes._players.othello import Opponent, configure
from flipstakes._support.text import printable, shorten
from flipstakes._support.wording import _
from flipstakes.othello import Board

_BOOK_LEVEL = 6  # Lower levels would play a perfect opening, and then like a beginner.


def player_label(name: str) -> str:
    if level := re.fullmatch(r"level=([\d.]{1,5})", name):
        return _("Level {level}", level=level[1])
    return shorten(printable(name), 20)


def start_opponent(description: str, start: Board) -> Opponent:
    spec = parse_player(description)
    if (spec.integer("level") or 0) >= _BOOK_LEVEL:
        spec = replace(spec, options={"book": "builtin", **spec.options})
    config = configure(spec, Timing(), in_process=False, sets_boards=start != Board())
    name = player_label(spec.name)
    return Opponent(replace(config, name=str(name)), name)
