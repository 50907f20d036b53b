"""Othello in the arena: the openings of a match, and the referee of its games."""

import os
import warnings
from functools import partial

from flipstakes._matchfile import GameRecord
from flipstakes._players import Clock, Fault, PlayerSpec, Timing, ask, begin, of_bytes
from flipstakes._players.othello import OthelloPosition, configure
from flipstakes._support.arguments import whole_number
from flipstakes._support.files import StrPath
from flipstakes._support.seeds import derive_seed
from flipstakes._support.text import counted
from flipstakes.arena.contest import Contest
from flipstakes.arena.referee import Fixture, Referee, forfeited
from flipstakes.othello import PASS, Board, Color, Move, built_in_openings, read_games
from flipstakes.othello._internal import parse_transcript

MAX_OPENINGS = 2_000_000

_NAMES = [str(Move(square)) for square in range(PASS + 1)]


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
        "openings": of_bytes("\n".join(openings).encode()),
        "shuffle": shuffle,
        "margin": timing.margin,
        "timeout": timing.timeout,
    }
    if shuffle:
        openings.sort(key=partial(derive_seed, whole_number("seed", seed, 0, 2**64 - 1)))
    sets_boards = any(" " in opening for opening in openings)
    configs = [configure(spec, timing, in_process, sets_boards) for spec in specs]
    return Contest(
        game="othello",
        names=[spec.name for spec in specs],
        table_size=2,
        score_label="Discs",
        settings=settings,
        opening=lambda deal: openings[deal % len(openings)],
        referee=partial(OthelloReferee, configs),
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


class OthelloReferee(Referee[OthelloPosition]):
    def play(self, fixture: Fixture) -> GameRecord:
        position = OthelloPosition(parse_transcript(fixture.opening))
        players = [self._players[index] for index in fixture.seats]
        clocks = [Clock(self._configs[index].timing) for index in fixture.seats]
        seat = 0
        try:
            for seat in (0, 1):
                begin(players[seat], position, fixture.seed ^ seat, clocks[seat])
            seat = 0 if position.board.turn == Color.BLACK else 1
            while legal := position.legal_moves:
                if legal[0] == PASS:  # The board offers nothing else, so nobody is asked.
                    position.play(PASS)
                else:
                    move, seconds = ask(players[seat], position, clocks[seat])
                    position.play(move, seconds)
                seat = 1 - seat
        except Fault as fault:
            return forfeited(_record(fixture, position, [seat, 1 - seat], None), seat, fault)
        lead = position.board.final_score()
        points: list[float] = [0.5, 0.5] if lead == 0 else [1, 0] if lead > 0 else [0, 1]
        return _record(fixture, position, points, [lead, -lead])


def _record(
    fixture: Fixture, position: OthelloPosition, points: list[float], scores: list[int] | None
) -> GameRecord:
    return GameRecord(
        number=fixture.number,
        seats=fixture.seats,
        opening=fixture.opening,
        moves="".join([_NAMES[move] for move, _ in position.played if move != PASS]),
        times_us=[int(seconds * 1e6) for move, seconds in position.played if move != PASS],
        points=points,
        scores=scores,
    )
