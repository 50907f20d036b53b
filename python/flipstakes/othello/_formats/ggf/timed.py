"""One game in GGF, as the NBoard protocol carries it: a start, timed moves and clocks."""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from flipstakes._core.othello import Board, with_passes
from flipstakes.othello._formats.entries import SIDES
from flipstakes.othello._formats.ggf.syntax import (
    compose,
    move_name,
    move_properties,
    properties,
    start_board,
)
from flipstakes.othello._vocabulary import PASS, Color, Move

_DURATION = re.compile(r"(?:(?:(?:(\d+)\.)?(\d+):)?(\d+):)?(\d+(?:\.\d*)?)")


class Allowance(NamedTuple):
    seconds: float
    increment: float


class TimedMove(NamedTuple):
    move: Move
    seconds: float = 0.0

    @classmethod
    def parse(cls, text: str) -> "TimedMove":
        """Reads `MOVE[/EVAL[/SECONDS]]`; Edax parts the three with spaces."""
        name, _, seconds, *_ = [*re.split(r"\s*/\s*|\s+", text.strip()), "", ""]
        return cls(Move(name), _duration(seconds))

    def __str__(self) -> str:
        return move_name(self.move) + (f"//{self.seconds:.3f}" if self.seconds else "")


@dataclass
class TimedGame:
    boards: list[Board] = field(default_factory=lambda: [Board()])
    """The start, and the position after each move."""
    moves: list[TimedMove] = field(default_factory=list)
    allowances: dict[Color, Allowance] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "TimedGame":
        game = cls()
        for name, value in properties(text):
            if name == "BO":
                game.boards, game.moves = [start_board(value)], []
            elif name in SIDES:
                game.play(TimedMove.parse(value))
            elif name in ("TI", "TB", "TW"):
                seconds, increment, *_ = map(_duration, [*value.split("/"), ""])
                for color, own in ((Color.BLACK, "TB"), (Color.WHITE, "TW")):
                    if name in ("TI", own) and seconds:
                        game.allowances[color] = Allowance(seconds, increment)
        return game

    def play(self, timed: TimedMove) -> None:
        """Also takes a move before which a forced pass was left out."""
        for move in with_passes(self.boards[-1], timed.move):
            self.boards.append(self.boards[-1].play(move))
            self.moves.append(timed if move == timed.move else TimedMove(PASS))

    def time_left(self, color: Color) -> Allowance | None:
        if color not in self.allowances:
            return None
        seconds, increment = self.allowances[color]
        for board, timed in zip(self.boards, self.moves, strict=False):
            if board.turn == color and timed.seconds:
                seconds += increment - timed.seconds
        return Allowance(seconds, increment)

    def __str__(self) -> str:
        sides = [("TB", Color.BLACK), ("TW", Color.WHITE)]
        if self.allowances.get(Color.BLACK) == self.allowances.get(Color.WHITE):
            sides = [("TI", Color.BLACK)]
        clocks = [
            (name, f"{_clock(own.seconds)}/{_clock(own.increment)}/0:00")
            for name, color in sides
            if (own := self.allowances.get(color))
        ]
        header = [("PC", "Flipstakes"), ("PB", "Black"), ("PW", "White"), ("RE", "?"), *clocks]
        return compose(
            header, self.boards[0], move_properties(self.boards[0], map(str, self.moves))
        )


def _duration(text: str) -> float:
    """`[[[days.]hours:]minutes:]seconds`, or 0 for anything else."""
    if not (found := _DURATION.fullmatch(text.partition(",")[0].strip())):
        return 0.0
    parts = zip(found.groups(), (86400, 3600, 60, 1), strict=True)
    seconds = sum(float(part or 0) * unit for part, unit in parts)
    return seconds if math.isfinite(seconds) else 0.0


def _clock(seconds: float) -> str:
    """Whole seconds: in a GGF clock a dot ends the days, so NTest reads `0:02.5` as 125 s."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))
