"""Drives a program over version 2 of the NBoard protocol."""

import re
from typing import Any

from flipstakes._support.text import shorten
from flipstakes.arena.othello.program import ProgramPlayer
from flipstakes.arena.players.clock import Clock
from flipstakes.arena.players.program import Program
from flipstakes.othello import Board, Color, Game, Move
from flipstakes.othello._formats.ggf.timed import Allowance, TimedGame, TimedMove

_ANSWER = re.compile(r"===\s*([^/\s]*)")


class NBoardPlayer(ProgramPlayer):
    def __init__(self, program: Program, timeout: float, restart: bool, depth: int) -> None:
        super().__init__(program, timeout, restart)
        self._depth = depth
        self._pings = 0
        self._moves_known = 0

    def new_game(self, opening: Game, seed: int, clock: Clock) -> None:
        self._begin_game()
        game = TimedGame(list(opening.boards()), list(map(TimedMove, opening.moves)))
        if control := clock.timing.control:
            game.allowances = dict.fromkeys((Color.BLACK, Color.WHITE), Allowance(*control))
        self._moves_known = 0
        self._synchronise(f"set game {game}")

    def choose(self, board: Board, played: list[tuple[Move, float]], clock: Clock) -> str:
        # The program does not make the move that it chose, so it is told that one too.
        news = [f"move {TimedMove(*timed)}" for timed in played[self._moves_known :]]
        self._moves_known = len(played)
        process = self._send(*news, "go", timeout=clock.patience)
        while not (answer := _ANSWER.match(process.read_line())):
            pass
        return answer[1]

    def _greet(self) -> dict[str, Any]:
        name = self._synchronise("nboard 2", f"set depth {self._depth}")
        return {"program": shorten(name, 200), "depth": self._depth}

    def _synchronise(self, *lines: str) -> str:
        """Waits until the program has taken in `lines`, and returns any name that it gave."""
        self._pings += 1
        process = self._send(*lines, f"ping {self._pings}", timeout=self._timeout)
        name = ""
        while (words := process.read_line().split()) != ["pong", str(self._pings)]:
            if words[:2] == ["set", "myname"]:
                name = " ".join(words[2:])
        return name
