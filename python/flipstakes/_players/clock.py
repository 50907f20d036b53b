"""Time controls, and the timer that holds a player to one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeVar

from flipstakes._core import MAX_SECONDS, StopToken
from flipstakes._players.faults import Fault
from flipstakes._support.arguments import real_number
from flipstakes._support.stopwatch import alarm
from flipstakes._support.text import shorten

DEFAULT_MARGIN = 0.2
DEFAULT_TIMEOUT = 60.0

T = TypeVar("T")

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
        least = 0 if increment >= 0.001 else 0.001
        return cls(
            real_number("the seconds of tc", 60 * minutes + seconds, least, MAX_SECONDS),
            real_number("the increment of tc", increment, 0, MAX_SECONDS),
        )

    @property
    def start(self) -> float:
        """With no base, the first move gets an increment too."""
        return self.base or self.increment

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
    is_strict: bool = False
    """Whether the timeout also binds the players that run in our own process."""
    first_move: float = 0.0
    """The least that `per_move` is for a game's first move."""


class TimeLeft(NamedTuple):
    """What a callable gets as `clock`, in seconds. A limit that it does not have is None."""

    left: float | None
    increment: float | None
    per_move: float | None


class Clock:
    """One player's time in one game. A `lenient` clock only paces its player, who never loses."""

    def __init__(self, timing: Timing, *, lenient: bool = False) -> None:
        self.timing = timing
        self.left = timing.control.start if timing.control else None
        self.is_running = self.left is not None or timing.per_move is not None
        self.can_forfeit = self.is_running and not lenient
        self.is_strict = timing.is_strict and not self.is_running
        self.patience = self._patience(timing.first_move)
        """The seconds after which the next move is too late."""

    def charge(self, seconds: float) -> None:
        """Takes a move's time off a running clock."""
        if seconds > self.patience:
            if self.can_forfeit:
                raise self.overrun()
            return
        if self.timing.control and self.left is not None:
            # The clock may fall below zero, so that the margin cannot be used anew each move.
            self.left += self.timing.control.increment - seconds
        self.patience = self._patience()

    def run(self, stop: StopToken, search: Callable[[], T]) -> T:
        """Runs a built-in player's search, and ends it once a strict timeout has passed."""
        if not self.is_strict:
            return stop.run(search)
        with alarm(self.patience) as late:
            return stop.run(late.run, search)

    def for_callable(self) -> TimeLeft:
        control = self.timing.control
        left = None if self.left is None else max(0.0, self.left)
        return TimeLeft(left, control.increment if control else None, self.timing.per_move)

    def overrun(self) -> Fault:
        if not self.is_running:
            return Fault("hang", f"did not answer within {self.patience:g} s")
        return Fault("time", f"took more than the {self.patience:.3f} s that it had, with margin")

    def _patience(self, at_least: float = 0.0) -> float:
        per_move = self.timing.per_move and max(self.timing.per_move, at_least)
        limits = [limit for limit in (self.left, per_move) if limit is not None]
        return min(limits) + self.timing.margin if limits else self.timing.timeout
