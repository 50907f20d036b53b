"""Time controls, and the timer that holds a player to one."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from flipstakes._core import MAX_SECONDS
from flipstakes._players.faults import Fault
from flipstakes._support.arguments import real_number
from flipstakes._support.text import shorten

DEFAULT_MARGIN = 0.2
DEFAULT_TIMEOUT = 60.0

_SECONDS = r"(\d+\.?\d*|\.\d+)"
_TIME_CONTROL = re.compile(rf"(?:(\d+):)?{_SECONDS}(?:\+{_SECONDS})?")


class TimeControl(NamedTuple):
    """Seconds for the game, and seconds gained after each move."""

    base: float
    increment: float

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (found := _TIME_CONTROL.fullmatch("".join(str(text).split()))):
            raise ValueError(
                "tc must be [MINUTES:]SECONDS[+INCREMENT], such as 10+0.1, "
                f"not {shorten(str(text))!r}"
            )
        minutes, seconds, increment = (float(part or 0) for part in found.groups())
        return cls(
            real_number("the seconds of tc", 60 * minutes + seconds, 0.001, MAX_SECONDS),
            real_number("the increment of tc", increment, 0, MAX_SECONDS),
        )

    def __str__(self) -> str:
        return f"{self.base:g}+{self.increment:g}"


@dataclass(frozen=True)
class Timing:
    """One player's limits on time."""

    control: TimeControl | None = None
    per_move: float | None = None
    margin: float = DEFAULT_MARGIN
    """How far it may overrun either of them."""
    timeout: float = DEFAULT_TIMEOUT
    """How long any answer may take that neither of them covers."""


class Clock:
    """One player's time in one game. A `lenient` clock only paces its player, who never loses."""

    def __init__(self, timing: Timing, *, lenient: bool = False) -> None:
        self.timing = timing
        self.left = timing.control.base if timing.control else None
        self.is_running = self.left is not None or timing.per_move is not None
        self.can_forfeit = self.is_running and not lenient
        self.patience = self._patience()
        """The seconds after which the next move is too late."""

    def charge(self, seconds: float) -> None:
        """Takes a move's time off a running clock."""
        if seconds > self.patience:
            if self.can_forfeit:
                raise self.overrun()
        elif self.timing.control and self.left is not None:
            # The clock may fall below zero, so that the margin cannot be used anew each move.
            self.left += self.timing.control.increment - seconds
            self.patience = self._patience()

    def overrun(self) -> Fault:
        return Fault("time", f"took more than the {self.patience:.3f} s that it had, with margin")

    def _patience(self) -> float:
        limits = [limit for limit in (self.left, self.timing.per_move) if limit is not None]
        return min(limits) + self.timing.margin if limits else self.timing.timeout
