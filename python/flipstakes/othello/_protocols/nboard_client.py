"""Drives a program over version 2 of the NBoard protocol."""

import math
import re
from collections.abc import Sequence
from typing import Any

from flipstakes.othello._formats.ggf.timed import Allowance, TimedGame, TimedMove
from flipstakes.othello._game import Game
from flipstakes.othello._protocols.client import Answer, Client, Pace
from flipstakes.othello._vocabulary import Color, Move

_ANSWER = re.compile(r"===\s*([^/\s]*)(?:[/\s]\s*([-+]?\d{1,9}(?:\.\d*)?)(?![^/\s]))?")
_IGNORE_CLOCKS = ("edax", "ntest")


class NBoardClient(Client):
    """The protocol's only limit on time is a GGF clock, which counts whole seconds."""

    MAX_DEPTH = 60

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        timeout: float,
        depth: int | None = None,
        **launch: Any,
    ) -> None:
        super().__init__(command, folder, timeout, **launch)
        self._depth = depth
        self._pings = 0
        self._name = ""
        self._clock: Allowance | None = None  # as the program believes it to stand
        self._has_moved = False

    def greet(self) -> str:
        self._name = self._synchronise("nboard 2", f"set depth {self._depth or self.MAX_DEPTH}")
        return self._name

    def set_pace(self, pace: Pace) -> str:
        self._pace = pace
        if self._depth or self._is_ours:
            return ""
        if self._name.lower().startswith(_IGNORE_CLOCKS):
            cause = "ignores limits on time over NBoard; give it depth="
            raise self._process.error("protocol", cause)
        if pace.per_move is not None and pace.per_move < 1:
            return "cannot be told of less than a second a move over NBoard; limit it with depth="
        return ""

    def configure(self, command: str) -> None:
        self._synchronise(command)

    def new_game(self, opening: Game) -> None:
        game = TimedGame(list(opening.boards()), list(map(TimedMove, opening.moves)))
        seconds, increment, per_move = self._pace
        if limits := [each for each in (seconds, per_move) if each is not None]:
            # A time a move is a clock that shows that time again after every move.
            self._clock = Allowance(math.ceil(min(limits)), math.floor(per_move or increment))
            game.allowances = dict.fromkeys(Color, self._clock)
        self._moves_known, self._has_moved = 0, False
        self._synchronise(f"set game {game}")

    def best_move(
        self, played: Sequence[tuple[Move, float]], time_left: float | None, timeout: float
    ) -> Answer:
        # The program does not make the move that it chose, so it is told that one too.
        news = [TimedMove(*timed) for timed in played[self._moves_known :]]
        if self._has_moved and self._clock:
            news[0] = news[0]._replace(seconds=self._charge(self._clock, time_left))
        self._moves_known, self._has_moved = len(played), True
        moves = [f"move {timed}" for timed in news]
        self._send(*moves, *self._exact_limits(time_left), "go", timeout=timeout)
        while not (answer := _ANSWER.match(self._process.read_line())):
            pass
        return Answer(answer[1], float(answer[2]) if answer[2] else None)

    @property
    def _is_ours(self) -> bool:
        return self._name == "Flipstakes"

    def _charge(self, clock: Allowance, time_left: float | None) -> float:
        """The seconds to report for its last move, so that its clock shows what it may now use."""
        usable = min(each for each in (time_left, self._pace.per_move) if each is not None)
        seconds = max(0.001, round(clock.seconds + clock.increment - usable, 3))
        self._clock = clock._replace(seconds=clock.seconds + clock.increment - seconds)
        return seconds

    def _exact_limits(self, time_left: float | None) -> list[str]:
        """Our own server has commands for what GGF cannot say."""
        lines = []
        if self._is_ours and self._pace.per_move is not None:
            lines.append(f"set movetime {self._pace.per_move:.3f}")
        if self._is_ours and time_left is not None:
            lines.append(f"set clock {max(0, time_left):.3f} {self._pace.increment:.3f}")
        return lines

    def _synchronise(self, *lines: str) -> str:
        """Waits until the program has taken in `lines`, and returns any name that it gave."""
        self._pings += 1
        self._send(*lines, f"ping {self._pings}", timeout=self._timeout)
        name = ""
        while (words := self._process.read_line().split()) != ["pong", str(self._pings)]:
            if words[:2] == ["set", "myname"]:
                name = " ".join(words[2:])
        return name
