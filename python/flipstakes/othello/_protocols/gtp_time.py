"""Puts limits on time into GTP's commands, as each kind of program understands them."""

import math
from collections.abc import Sequence
from itertools import pairwise

from flipstakes.othello._protocols.client import Pace

_EDAX_LEAST_SECONDS = 0.1
_EDAX_TOP_LEVEL = "60"


class GtpTime:
    """GTP counts whole seconds and has no increment; `time_left` brings that in as it is earned."""

    def __init__(self, pace: Pace, reads_fractions: bool) -> None:
        self._pace, self._reads_fractions = pace, reads_fractions

    def for_game(self) -> list[str]:
        seconds, _, per_move = self._pace
        if per_move is not None:
            return [f"time_settings 0 {self._number(per_move)} 1"]
        if seconds is not None:
            main = self._number(seconds) if self._reads_fractions else math.ceil(seconds)
            return [f"time_settings {main} 0 0"]
        return []

    def for_move(self, colour: str, left: float | None, empties: int) -> list[str]:
        if left is None:
            return []
        # GTP cannot state both limits, so a program that has both is given the move's share.
        if self._pace.per_move is not None:
            budget = self._budget(left, empties)
            if budget >= 1 or self._reads_fractions:
                return [f"time_left {colour} {self._number(budget)} 1"]
        return [f"time_left {colour} {self._number(left)} 0"]

    def per_move_told(self, seconds: float) -> float:
        """What the program takes a limit for each move to be."""
        return float(self._number(seconds))

    def _budget(self, left: float, empties: int) -> float:
        share = left / (empties // 2 + 2) + self._pace.increment
        return max(0.001, min(share, 0.9 * left, self._pace.per_move or math.inf))

    def _number(self, seconds: float) -> str:
        if not self._reads_fractions:
            return str(max(0, int(seconds)))
        return f"{max(0.001, seconds):.3f}".rstrip("0").rstrip(".")


class EdaxTime(GtpTime):
    """Edax takes the main time for its time a move, unless `time_left` follows without overtime.

    A fraction in `time_settings` makes it search without limit. Any `time_left` lifts its level to
    the top, so one that was started with a lower level is given each move's share in its place.
    """

    def __init__(self, pace: Pace, command: Sequence[str]) -> None:
        super().__init__(pace, reads_fractions=True)
        self._keeps_level = any(
            option.lstrip("-") in ("l", "level") and value != _EDAX_TOP_LEVEL
            for option, value in pairwise(command)
        )

    def for_game(self) -> list[str]:
        if self._pace.seconds is None or self._pace.per_move is not None or self._keeps_level:
            return []
        return [f"time_settings {math.ceil(self._pace.seconds)} 0 0"]

    def for_move(self, colour: str, left: float | None, empties: int) -> list[str]:
        if left is not None and self.for_game():
            return [f"time_left {colour} {self._number(left)} 0"]
        budget = self._pace.per_move if left is None else self._budget(left, empties)
        if budget is None:
            return []
        lift = [] if self._keeps_level else [f"time_left {colour} {self._number(budget)} 1"]
        return [f"time_settings {int(budget)} {max(1, int(budget))} 1", *lift]

    def per_move_told(self, seconds: float) -> float:
        return int(seconds) or _EDAX_LEAST_SECONDS
