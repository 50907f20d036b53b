"""Drives a GTP program, with only the commands on which Othello engines agree.

No pass is ever sent, as gtp-rhino refuses them and all engines accept a colour moving twice.
"""

import math
from collections.abc import Sequence

from flipstakes._core.othello import Board
from flipstakes._support.text import shorten, without_controls
from flipstakes.othello._game import Game
from flipstakes.othello._protocols.client import Client
from flipstakes.othello._vocabulary import PASS, Move

_SET_BOARD = "grhino-setup_board"


class GtpClient(Client):
    """With `sets_boards`, a program that cannot set up a position is refused at the greeting."""

    def __init__(
        self, command: Sequence[str], folder: str | None, timeout: float, sets_boards: bool = False
    ) -> None:
        super().__init__(command, folder, timeout)
        self._sets_boards = sets_boards
        self._board = Board()  # as far as the program knows the game

    def greet(self) -> str:
        name, version = (self._ask(each, self._timeout)[1] for each in ("name", "version"))
        self._ask("set_game Othello", self._timeout)
        self._order("boardsize 8", self._timeout)
        if self._sets_boards and _SET_BOARD not in self._ask("list_commands", self._timeout)[1]:
            lack = f"lacks {_SET_BOARD}, so its openings must be move lists"
            raise self._process.error("protocol", lack)
        return f"{name} {version}".strip()

    def new_game(
        self, opening: Game, control: tuple[float, float] | None, per_move: float | None
    ) -> None:
        self._order("clear_board", self._timeout)
        self._board, self._moves_known = opening.start, 0
        if opening.start != Board():
            squares = opening.start.to_text()[:64]
            self._order(f"{_SET_BOARD} {squares} {opening.start.turn.value}", self._timeout)
        for move in opening.moves:
            self._tell(move, self._timeout)
        # GTP counts whole seconds and has no increment; `time_left` brings that in as it is earned.
        if control:
            self._ask(f"time_settings {math.ceil(control[0])} 0 0", self._timeout)
        elif per_move:
            self._ask(f"time_settings 0 {int(per_move)} 1", self._timeout)

    def best_move(
        self, played: Sequence[tuple[Move, float]], time_left: float | None, timeout: float
    ) -> str | None:
        if self._moves_known:  # it made its own last move itself
            self._board = self._board.play(played[self._moves_known - 1][0])
        for move, _ in played[self._moves_known :]:
            self._tell(move, timeout)
        self._moves_known = len(played) + 1
        colour = self._board.turn.value
        if time_left is not None:
            self._ask(f"time_left {colour} {max(0, int(time_left))} 0", timeout)
        reply = self._order(f"genmove {colour}", timeout)
        return None if reply.lower() == "resign" else reply

    def _tell(self, move: Move, timeout: float) -> None:
        if move != PASS:
            self._order(f"play {self._board.turn.value} {move}", timeout)
        self._board = self._board.play(move)

    def _order(self, command: str, timeout: float) -> str:
        succeeded, reply = self._ask(command, timeout)
        if not succeeded:
            raise self._process.error("protocol", f"refused {command!r}: {shorten(reply, 200)}")
        return reply

    def _ask(self, command: str, timeout: float) -> tuple[bool, str]:
        self._send(command, timeout=timeout)
        while not (first := self._read_line()).startswith(("=", "?")):
            pass  # a banner or a log line
        lines = [first[1:], *iter(self._read_line, "")]
        return first[0] == "=", "\n".join(lines).strip()

    def _read_line(self) -> str:
        return without_controls(self._process.read_line()).strip()
