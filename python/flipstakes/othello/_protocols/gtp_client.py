"""Plays with a GTP program, allowing for the ways in which Othello engines differ."""

import math
import tempfile
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from time import perf_counter
from typing import Any

from flipstakes._core.othello import Board, SearchResult, reported_result
from flipstakes._support.process import ChildError
from flipstakes._support.text import shorten, without_controls
from flipstakes.othello._formats.writing import write_games
from flipstakes.othello._game import Game
from flipstakes.othello._protocols.client import Answer, Client, Pace
from flipstakes.othello._protocols.gtp_time import EdaxTime, GtpTime
from flipstakes.othello._vocabulary import PASS, Move

_SET_BOARD, _LOAD = "grhino-setup_board", "loadsgf"
_CLOSE_ENOUGH = 1.25  # A limit that reaches a program within this factor gets no warning.


class GtpClient(Client):
    """With `sets_boards`, a program that cannot set up a position is refused at the greeting."""

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        timeout: float,
        sets_boards: bool = False,
        **launch: Any,
    ) -> None:
        super().__init__(command, folder, timeout, **launch)
        self._sets_boards = sets_boards
        self._board = Board()  # as far as the program knows the game
        self._time = GtpTime(Pace(), reads_fractions=False)

    def greet(self) -> str:
        self._name, version = (self._ask(each, self._timeout)[1] for each in ("name", "version"))
        self._ask("set_game Othello", self._timeout)
        self._order("boardsize 8", self._timeout)
        self._ask("komi 0", self._timeout)
        if self._sets_boards and _SET_BOARD not in self._commands and _LOAD not in self._commands:
            lack = f"lacks {_SET_BOARD} and {_LOAD}, so its openings must be move lists"
            raise self._process.error("protocol", lack)
        return f"{self._name} {version}".strip()

    def set_pace(self, pace: Pace) -> str:
        self._pace = pace
        limits = [each for each in (pace.seconds, pace.per_move) if each is not None]
        if not limits:
            self._time = GtpTime(pace, reads_fractions=False)
            return ""
        if self._is_edax:
            self._time = EdaxTime(pace, self._command)
        else:
            # Some programs die of a fraction, so one is tried only where nothing else would do.
            is_known = self._name == "Flipstakes"
            attempts = [True, False] if is_known or min(limits) < 1 else [False]
            for fractions in attempts:
                self._time = GtpTime(pace, fractions)
                if self._ask(self._time.for_game()[0], self._timeout)[0]:
                    break
            else:
                return (
                    "has no time commands, so its limit does not reach it; "
                    "set its depth or level by its own arguments"
                )
        if pace.per_move is None:
            return ""
        if not (told := self._time.per_move_told(pace.per_move)):
            cause = "counts whole seconds, so time must be at least 1"
            raise self._process.error("protocol", cause)
        if max(told, pace.per_move) > _CLOSE_ENOUGH * min(told, pace.per_move):
            return f"counts whole seconds, so it gets {told:g} s a move and not {pace.per_move:g}"
        return ""

    def configure(self, command: str) -> None:
        self._order(command, self._timeout)

    def new_game(self, opening: Game) -> None:
        self._order("clear_board", self._timeout)
        self._board, self._moves_known = opening.start, 0
        if opening.start != Board():
            self._set_board(opening.start)
        for move in opening.moves:
            self._tell(move, self._timeout)
        for command in self._time.for_game():
            self._ask(command, self._timeout)

    def best_move(
        self, played: Sequence[tuple[Move, float]], time_left: float | None, timeout: float
    ) -> Answer:
        if self._moves_known:  # it made its own last move itself
            self._board = self._board.play(played[self._moves_known - 1][0])
        for move, _ in played[self._moves_known :]:
            self._tell(move, timeout)
        self._moves_known = len(played) + 1
        colour = self._board.turn.value
        for command in self._time.for_move(colour, time_left, self._board.empties):
            self._ask(command, timeout)
        reply = self._order(f"genmove {colour}", timeout)
        return Answer(None if reply.lower() == "resign" else reply)

    def think(
        self, game: Game, seconds: float | None, clock: tuple[float, float] | None
    ) -> SearchResult:
        """The move that the program plays, with no score."""
        self.set_pace(Pace(*clock) if clock and not seconds else Pace(per_move=seconds))
        try:
            self.new_game(game)
        except ChildError as error:
            if error.reason != "protocol" or game.start == Board():
                raise
            lack = "cannot set up a board, so give it a game's positions in order from the start"
            raise self._process.error("protocol", lack) from None
        began, left = perf_counter(), clock[0] if clock and not seconds else None
        answer = self.best_move([], left, self._timeout + (seconds or left or 0)).move
        try:
            game.board.play(move := Move(answer or "resign"))
        except ValueError:
            fault = f"answered with a move that is not legal in {game.board.to_text()}"
            raise self._process.error("protocol", fault if answer else "resigned") from None
        return reported_result(bytes([move]), math.nan, -64, 64, 0, 0, perf_counter() - began)

    @property
    def is_timed(self) -> bool:
        """No command lifts a limit in every program: Edax takes GTP's own for no time at all."""
        return self._pace != Pace()

    @cached_property
    def _commands(self) -> list[str]:
        return self._ask("list_commands", self._timeout)[1].split()

    def _set_board(self, board: Board) -> None:
        if _SET_BOARD in self._commands or _LOAD not in self._commands:
            self._order(f"{_SET_BOARD} {board.to_text()[:64]} {board.turn.value}", self._timeout)
            return
        with tempfile.TemporaryDirectory() as folder:
            # Edax ignores the discs that SGF sets up, but the same command loads GGF.
            file = Path(folder, "start.ggf" if self._is_edax else "start.sgf")
            write_games([Game(start=board)], file)
            self._order(f"{_LOAD} {file}", self._timeout)

    def _tell(self, move: Move, timeout: float) -> None:
        command = f"play {self._board.turn.value} {move}"
        if move == PASS:  # Engines that came from Go need it; gtp-rhino refuses it, and goes on.
            self._ask(command, timeout)
        else:
            self._order(command, timeout)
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
