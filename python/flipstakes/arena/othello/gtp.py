"""Drives a GTP program, with only the commands on which Othello engines agree.

No pass is ever sent, as gtp-rhino refuses them and all engines accept a colour moving twice.
"""

import math
from typing import Any

from flipstakes._support.text import shorten, without_controls
from flipstakes.arena.othello.program import ProgramPlayer
from flipstakes.arena.players.clock import Clock
from flipstakes.arena.players.faults import Fault
from flipstakes.arena.players.program import Program
from flipstakes.othello import PASS, Board, Color, Game, Move

_SET_BOARD = "grhino-setup_board"
_COLOURS = {Color.BLACK: "black", Color.WHITE: "white"}


class GtpPlayer(ProgramPlayer):
    def __init__(self, program: Program, timeout: float, restart: bool, sets_boards: bool) -> None:
        super().__init__(program, timeout, restart)
        self._sets_boards = sets_boards
        self._board = Board()  # as far as the program knows the game
        self._moves_known = 0

    def new_game(self, opening: Game, seed: int, clock: Clock) -> None:
        self._begin_game()
        self._order("clear_board", self._timeout)
        self._board, self._moves_known = opening.start, 0
        if opening.start != Board():
            squares = opening.start.to_text()[:64]
            self._order(f"{_SET_BOARD} {squares} {_COLOURS[opening.start.turn]}", self._timeout)
        for move in opening.moves:
            self._tell(move, self._timeout)
        # GTP counts whole seconds and has no increment; `time_left` brings that in as it is earned.
        if clock.timing.control:
            self._ask(f"time_settings {math.ceil(clock.timing.control.base)} 0 0", self._timeout)
        elif clock.timing.per_move:
            self._ask(f"time_settings 0 {int(clock.timing.per_move)} 1", self._timeout)

    def choose(self, board: Board, played: list[tuple[Move, float]], clock: Clock) -> str:
        if self._moves_known:  # it made its own last move itself
            self._board = self._board.play(played[self._moves_known - 1][0])
        for move, _ in played[self._moves_known :]:
            self._tell(move, clock.patience)
        self._moves_known = len(played) + 1
        colour = _COLOURS[board.turn]
        if clock.left is not None:
            self._ask(f"time_left {colour} {max(0, int(clock.left))} 0", clock.patience)
        reply = self._order(f"genmove {colour}", clock.patience)
        if reply.lower() == "resign":
            raise Fault("resigned", "resigned")
        return reply

    def _greet(self) -> dict[str, Any]:
        name, version = (self._ask(each, self._timeout)[1] for each in ("name", "version"))
        self._ask("set_game Othello", self._timeout)
        self._order("boardsize 8", self._timeout)
        if self._sets_boards and _SET_BOARD not in self._ask("list_commands", self._timeout)[1]:
            raise Fault("protocol", f"lacks {_SET_BOARD}, so its openings must be move lists")
        return {"program": shorten(f"{name} {version}".strip(), 200)}

    def _tell(self, move: Move, timeout: float) -> None:
        if move != PASS:
            self._order(f"play {_COLOURS[self._board.turn]} {move}", timeout)
        self._board = self._board.play(move)

    def _order(self, command: str, timeout: float) -> str:
        succeeded, reply = self._ask(command, timeout)
        if not succeeded:
            raise Fault("protocol", f"refused {command!r}: {shorten(reply, 200)}")
        return reply

    def _ask(self, command: str, timeout: float) -> tuple[bool, str]:
        process = self._send(command, timeout=timeout)

        def read_line() -> str:
            return without_controls(process.read_line()).strip()

        while not (first := read_line()).startswith(("=", "?")):
            pass  # a banner or a log line
        lines = [first[1:], *iter(read_line, "")]
        return first[0] == "=", "\n".join(lines).strip()
