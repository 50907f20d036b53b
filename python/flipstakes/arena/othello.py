"""Othello in the arena: the description of a match, and the referee of its games."""

from functools import partial

from flipstakes._matchfile import GameRecord
from flipstakes._players import Clock, Fault, PlayerSpec, Timing, ask, begin, of_bytes
from flipstakes._players.othello import OthelloPosition, configure
from flipstakes._support.arguments import whole_number
from flipstakes._support.seeds import shuffled
from flipstakes.arena.contest import Contest
from flipstakes.arena.openings import Openings, opening_lines
from flipstakes.arena.referee import Fixture, Referee, forfeited
from flipstakes.othello import PASS, Color, Move
from flipstakes.othello._internal import parse_transcript

_NAMES = [str(Move(square)) for square in range(PASS + 1)]


def othello_contest(
    specs: list[PlayerSpec],
    timing: Timing,
    in_process: bool,
    given: Openings | None,
    shuffle: bool | None,
    seed: int,
) -> Contest:
    openings = opening_lines(given)
    shuffle = given is None if shuffle is None else bool(shuffle)
    settings = {
        "openings": of_bytes("\n".join(openings).encode()),
        "shuffle": shuffle,
        "margin": timing.margin,
        "timeout": timing.timeout,
    }
    if shuffle:
        openings = shuffled(openings, whole_number("seed", seed, 0, 2**64 - 1))
    sets_boards = given is not None and any(" " in opening for opening in openings)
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


class OthelloReferee(Referee[OthelloPosition]):
    def play(self, fixture: Fixture) -> GameRecord:
        position = OthelloPosition(parse_transcript(fixture.opening))
        players = [self._players[index] for index in fixture.seats]
        clocks = [Clock(self._configs[index].timing) for index in fixture.seats]
        seat = 0
        made: list[tuple[int, float | None]] = []  # each move's seat and evaluation
        try:
            for seat in (0, 1):
                begin(players[seat], position, fixture.seed ^ seat, clocks[seat])
            seat = 0 if position.board.turn == Color.BLACK else 1
            while legal := position.legal_moves:
                if legal[0] == PASS:  # The board offers nothing else, so nobody is asked.
                    position.play(PASS)
                else:
                    move, seconds, score = ask(players[seat], position, clocks[seat])
                    made.append((seat, score))
                    position.play(move, seconds)
                seat = 1 - seat
        except Fault as fault:
            record = _record(fixture, position, made, [seat, 1 - seat], None)
            return forfeited(record, seat, fault)
        lead = position.board.final_score()
        points: list[float] = [0.5, 0.5] if lead == 0 else [1, 0] if lead > 0 else [0, 1]
        return _record(fixture, position, made, points, [lead, -lead])


def _record(
    fixture: Fixture,
    position: OthelloPosition,
    made: list[tuple[int, float | None]],
    points: list[float],
    scores: list[int] | None,
) -> GameRecord:
    evaluations = [score if score is None else round(score, 2) for _, score in made]
    return GameRecord(
        number=fixture.number,
        seats=fixture.seats,
        opening=fixture.opening,
        moves="".join([_NAMES[move] for move, _ in position.played if move != PASS]),
        times_us=[int(seconds * 1e6) for move, seconds in position.played if move != PASS],
        points=points,
        scores=scores,
        movers="".join(["01"[seat] for seat, _ in made]),
        evaluations=evaluations if evaluations.count(None) < len(made) else None,
    )
