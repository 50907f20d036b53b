"""Describes an Othello match to the runner: its players, its limits and its openings."""

import os
import warnings
from functools import partial

from flipstakes._support.arguments import whole_number
from flipstakes._support.files import StrPath
from flipstakes._support.text import counted
from flipstakes.arena.contest import Contest
from flipstakes.arena.othello.entrants import entrant
from flipstakes.arena.othello.referee import OthelloReferee
from flipstakes.arena.players import checksum
from flipstakes.arena.players.clock import Timing
from flipstakes.arena.players.spec import PlayerSpec
from flipstakes.arena.schedule import derive_seed
from flipstakes.othello import Board, built_in_openings, read_games

MAX_OPENINGS = 2_000_000


def othello_contest(
    specs: list[PlayerSpec],
    timing: Timing,
    in_process: bool,
    file: StrPath | None,
    shuffle: bool | None,
    seed: int,
) -> Contest:
    openings = built_in_openings() if file is None else _read_openings(file)
    shuffle = file is None if shuffle is None else bool(shuffle)
    settings = {
        "openings": checksum.of_bytes("\n".join(openings).encode()),
        "shuffle": shuffle,
        "margin": timing.margin,
        "timeout": timing.timeout,
    }
    if shuffle:
        openings.sort(key=partial(derive_seed, whole_number("seed", seed, 0, 2**64 - 1)))
    sets_boards = any(" " in opening for opening in openings)
    entrants = [entrant(spec, timing, in_process, sets_boards) for spec in specs]
    return Contest(
        game="othello",
        names=[spec.name for spec in specs],
        table_size=2,
        score_label="Discs",
        settings=settings,
        opening=lambda deal: openings[deal % len(openings)],
        referee=partial(OthelloReferee, entrants),
        openings=len(openings),
    )


def _read_openings(file: StrPath) -> list[str]:
    """As move lists, which every protocol can play, where they have one; otherwise as boards."""
    name, start = os.fspath(file), Board()
    openings: dict[Board, str] = {}
    count = 0
    for count, game in enumerate(read_games(file), 1):
        if count > MAX_OPENINGS:
            raise ValueError(f"{name} has more than the limit of {MAX_OPENINGS:,} openings")
        if game.board.is_over():
            raise ValueError(f"{name}: opening {count} is a finished game")
        text = game.transcript() if game.start == start else game.board.to_text()
        openings.setdefault(game.board, text)
    if not openings:
        raise ValueError(f"{name} holds no openings")
    if repeats := count - len(openings):
        message = f"{name}: left out {counted(repeats, 'opening')} whose position came earlier"
        warnings.warn(message, stacklevel=4)
    return list(openings.values())
