"""Plays Othello games between running players: it keeps the board, the clocks and the score."""

import operator
from contextlib import ExitStack
from time import perf_counter
from typing import Any, SupportsIndex

from flipstakes._matchfile.records import GameRecord
from flipstakes._support.files import naming
from flipstakes._support.text import shorten
from flipstakes.arena.contest import Fixture
from flipstakes.arena.othello.entrants import Entrant
from flipstakes.arena.players.clock import Clock
from flipstakes.arena.players.faults import Fault, starting
from flipstakes.othello import PASS, Board, Color, Move
from flipstakes.othello._formats import transcript

_NAMES = [str(Move(square)) for square in range(PASS + 1)]


class OthelloReferee:
    def __init__(self, entrants: list[Entrant]) -> None:
        self._entrants = entrants
        self._players = []
        for entrant in entrants:
            with naming(f"player {entrant.name!r}"):
                self._players.append(entrant.make())

    def identify(self) -> list[dict[str, Any]]:
        identities = []
        for (name, kind, _, timing), player in zip(self._entrants, self._players, strict=True):
            clock = {"tc": timing.control and str(timing.control), "time": timing.per_move}
            with starting(name):
                identities.append({"kind": kind, **clock, **player.identify()})
        return identities

    def play(self, fixture: Fixture) -> GameRecord:
        opening = transcript.parse(fixture.opening)
        players = [self._players[index] for index in fixture.seats]
        clocks = [Clock(self._entrants[index].timing) for index in fixture.seats]
        played: list[tuple[Move, float]] = []
        board, seat, is_thinking = opening.board, 0, False
        try:
            for seat in (0, 1):
                players[seat].new_game(opening, fixture.seed ^ seat, clocks[seat])
            seat, is_thinking = 0 if board.turn == Color.BLACK else 1, True
            while legal := board.legal_moves():
                move, seconds = PASS, 0.0
                if legal[0] != PASS:
                    began = perf_counter()
                    choice = players[seat].choose(board, played, clocks[seat])
                    seconds = perf_counter() - began
                    if clocks[seat].is_running:
                        clocks[seat].charge(seconds)
                    move = _checked(choice, legal, board)
                played.append((move, seconds))
                board = board.play(move)
                seat = 1 - seat
        except Fault as fault:
            players[seat].close()
            is_late = fault.reason == "hang" and is_thinking and clocks[seat].is_running
            cause = clocks[seat].overrun() if is_late else fault
            record = _record(fixture, played, [seat, 1 - seat], None)
            return record._replace(reason=cause.reason, offender=seat, detail=cause.detail)
        lead = board.final_score()
        points: list[float] = [0.5, 0.5] if lead == 0 else [1, 0] if lead > 0 else [0, 1]
        return _record(fixture, played, points, [lead, -lead])

    def close(self) -> None:
        with ExitStack() as stack:
            for player in self._players:
                stack.callback(player.close)


def _checked(choice: object, legal: list[Move], board: Board) -> Move:
    if type(choice) is Move and choice in legal:
        return choice
    try:
        if isinstance(choice, str):
            return legal[legal.index(Move(choice))]
        if isinstance(choice, SupportsIndex) and not isinstance(choice, bool):
            return legal[legal.index(Move(operator.index(choice)))]
    except (TypeError, ValueError):
        pass
    shown = str(choice) if isinstance(choice, Move) else shorten(repr(choice))
    raise Fault("illegal", f"played {shown}, which is not a legal move in {board.to_text()}")


def _record(
    fixture: Fixture,
    played: list[tuple[Move, float]],
    points: list[float],
    scores: list[int] | None,
) -> GameRecord:
    return GameRecord(
        number=fixture.number,
        seats=fixture.seats,
        opening=fixture.opening,
        moves="".join([_NAMES[move] for move, _ in played if move != PASS]),
        times_us=[int(seconds * 1e6) for move, seconds in played if move != PASS],
        points=points,
        scores=scores,
    )
