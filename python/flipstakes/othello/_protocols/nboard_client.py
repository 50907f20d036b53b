"""Drives a program over version 2 of the NBoard protocol."""

import re
from collections.abc import Sequence

from flipstakes.othello._formats.ggf.timed import Allowance, TimedGame, TimedMove
from flipstakes.othello._game import Game
from flipstakes.othello._protocols.client import Client
from flipstakes.othello._vocabulary import Color, Move

_ANSWER = re.compile(r"===\s*([^/\s]*)")


class NBoardClient(Client):
    MAX_DEPTH = 60

    def __init__(
        self, command: Sequence[str], folder: str | None, timeout: float, depth: int = MAX_DEPTH
    ) -> None:
        super().__init__(command, folder, timeout)
        self._depth = depth
        self._pings = 0

    def greet(self) -> str:
        return self._synchronise("nboard 2", f"set depth {self._depth}")

    def new_game(
        self, opening: Game, control: tuple[float, float] | None, per_move: float | None
    ) -> None:
        game = TimedGame(list(opening.boards()), list(map(TimedMove, opening.moves)))
        if control:
            game.allowances = dict.fromkeys(Color, Allowance(*control))
        self._moves_known = 0
        self._synchronise(f"set game {game}")

    def best_move(
        self, played: Sequence[tuple[Move, float]], time_left: float | None, timeout: float
    ) -> str:
        # The program does not make the move that it chose, so it is told that one too.
        news = [f"move {TimedMove(*timed)}" for timed in played[self._moves_known :]]
        self._moves_known = len(played)
        self._send(*news, "go", timeout=timeout)
        while not (answer := _ANSWER.match(self._process.read_line())):
            pass
        return answer[1]

    def _synchronise(self, *lines: str) -> str:
        """Waits until the program has taken in `lines`, and returns any name that it gave."""
        self._pings += 1
        self._send(*lines, f"ping {self._pings}", timeout=self._timeout)
        name = ""
        while (words := self._process.read_line().split()) != ["pong", str(self._pings)]:
            if words[:2] == ["set", "myname"]:
                name = " ".join(words[2:])
        return name
