"""The referees of Othello: one plays games in turn, and one side by side for batched players."""

from collections.abc import Sequence
from itertools import compress, cycle
from pathlib import Path
from typing import TypeAlias

from flipstakes._matchfile import GameRecord
from flipstakes._players import Clock, Fault, Player, PlayerConfig, Timing, ask, begin
from flipstakes._players.othello import OthelloPosition, Positions
from flipstakes.arena.referee import Fixture, Referee, forfeited
from flipstakes.othello import PASS, Color, Move
from flipstakes.othello._internal import MOVE_NAMES, parse_transcript

_Player: TypeAlias = Player[OthelloPosition]


class _Game:
    """A game in play. A seat whose player is None is asked by the referee, with other games."""

    def __init__(
        self, fixture: Fixture, players: Sequence[_Player | None], timings: Sequence[Timing]
    ) -> None:
        self.fixture = fixture
        self.position = OthelloPosition(parse_transcript(fixture.opening))
        self.record: GameRecord | None = None
        self._players, self._clocks = players, list(map(Clock, timings))
        self._scores: dict[int, float] = {}  # by the index of the move
        try:
            for self.seat, player in enumerate(players):
                if player:
                    begin(player, self.position, fixture.seed ^ self.seat, self._clocks[self.seat])
            self.seat = 0 if self.position.board.turn == Color.BLACK else 1
        except Fault as fault:
            self.forfeit(fault)

    def advance(self) -> GameRecord | None:
        """Plays on to the end, or else until a seat without a player has a choice."""
        position = self.position
        while not self.record:
            if not (legal := position.legal_moves):
                lead = position.board.final_score()
                points: list[float] = [0.5, 0.5] if lead == 0 else [1, 0] if lead > 0 else [0, 1]
                self.record = self._record(points, [lead, -lead])
            elif legal[0] == PASS:  # The board offers nothing else, so nobody is asked.
                position.play(PASS)
                self.seat ^= 1
            elif player := self._players[self.seat]:
                try:
                    self.play(*ask(player, position, self._clocks[self.seat]))
                except Fault as fault:
                    self.forfeit(fault)
            else:
                break
        return self.record

    def play(self, move: Move, seconds: float, score: float | None = None) -> None:
        if score is not None:
            self._scores[len(self.position.moves)] = score
        self.position.play(move, seconds)
        self.seat ^= 1

    def forfeit(self, fault: Fault) -> None:
        self.record = forfeited(self._record([self.seat, 1 - self.seat], None), self.seat, fault)

    def _record(self, points: list[float], scores: list[int] | None) -> GameRecord:
        moves = self.position.moves
        is_square = [move != PASS for move in moves]
        sides = cycle("01" if self.position.opening.board.turn == Color.BLACK else "10")
        evaluations = None
        if self._scores:
            every = map(self._scores.get, range(len(moves)))
            evaluations = [each and round(each, 2) for each in compress(every, is_square)]
        return GameRecord(
            number=self.fixture.number,
            seats=self.fixture.seats,
            opening=self.fixture.opening,
            moves="".join([MOVE_NAMES[move] for move in compress(moves, is_square)]),
            times_us=[int(each * 1e6) for each in compress(self.position.seconds, is_square)],
            points=points,
            scores=scores,
            movers="".join(compress(sides, is_square)),
            evaluations=evaluations,
        )


class OthelloReferee(Referee[OthelloPosition]):
    def play(self, fixture: Fixture) -> GameRecord:
        record = self._begin(fixture, [self._players[index] for index in fixture.seats]).advance()
        assert record
        return record

    def _begin(self, fixture: Fixture, players: Sequence[_Player | None]) -> _Game:
        return _Game(fixture, players, [self._configs[index].timing for index in fixture.seats])


class BatchReferee(OthelloReferee):
    """Each game has its own copy of every other player, so it goes just as it would alone."""

    def __init__(
        self, configs: Sequence[PlayerConfig[OthelloPosition]], log: Path | None = None
    ) -> None:
        super().__init__(configs, log)
        self._copies = [[player] for player in self._players]

    def _play_all(self, fixtures: list[Fixture]) -> list[GameRecord]:
        games, in_use = [], [0] * len(self._configs)
        for fixture in fixtures:
            self._log_start(fixture)
            games.append(self._begin(fixture, [self._copy(at, in_use) for at in fixture.seats]))
        begun: set[int] = set()
        playing = games
        advance = self._advance_logged if self._monitors[0].log else _Game.advance
        while playing := [game for game in playing if not advance(game)]:
            waiting: dict[int, list[_Game]] = {}
            for game in playing:
                waiting.setdefault(game.fixture.seats[game.seat], []).append(game)
            for index, own in sorted(waiting.items()):
                self._ask_all(index, own, begun)
        return [self._logged(game.record) for game in games if game.record]

    def _copy(self, index: int, in_use: list[int]) -> _Player | None:
        if self._configs[index].batch_size:
            return None
        if in_use[index] == len(self._copies[index]):
            self._copies[index].append(player := self._configs[index].create())
            player.attach(self._monitors[index])
            self._open.callback(player.close)
        in_use[index] += 1
        return self._copies[index][in_use[index] - 1]

    def _advance_logged(self, game: _Game) -> GameRecord | None:
        self._logs(game.fixture.seats, game.fixture.number)
        return game.advance()

    def _ask_all(self, index: int, games: list[_Game], begun: set[int]) -> None:
        """A failure of the call costs all its games, and a wrong action only its own."""
        player, clock = self._players[index], Clock(self._configs[index].timing)
        self._logs([index], games[0].fixture.number)
        try:
            if index not in begun:
                begin(player, games[0].position, games[0].fixture.seed, clock)
                begun.add(index)
            answers, seconds, _ = ask(player, Positions([game.position for game in games]), clock)
        except Fault as fault:
            begun.discard(index)
            for game in games:
                game.forfeit(fault)
            return
        for row, (game, answer) in enumerate(zip(games, answers, strict=True)):
            try:
                game.play(game.position.checked(answer), seconds / len(games))
            except Fault as fault:
                game.forfeit(Fault(fault.reason, f"{fault.detail} (row {row} of {len(games)})"))
