"""One side's time under GTP: a main time, and then periods of overtime."""

from dataclasses import dataclass
from typing import NamedTuple

_SHARE_OF_PERIOD = 0.9  # the rest covers the pipes, as the controller's clock runs meanwhile


class TimeSettings(NamedTuple):
    """After the `main` seconds, each `moves` moves must be made within a `period`."""

    main: float = 0.0
    period: float = 0.0
    moves: float = 0.0
    counts_periods: bool = False
    """Japanese overtime: every move has a whole period, and `time_left` counts the periods."""


@dataclass
class GtpClock:
    """It keeps its own count, for controllers that never send `time_left`."""

    settings: TimeSettings
    seconds: float
    moves: float = 0.0
    """The moves to make in `seconds`, or 0 during the main time."""

    def set(self, seconds: float, moves: float) -> None:
        self.seconds = seconds
        self.moves = min(moves, 1) if self.settings.counts_periods else moves

    def limits(self, empties: int) -> dict[str, float]:
        """The arguments of `ServedEngine.limits`."""
        if self.moves:
            return {"per_move": _SHARE_OF_PERIOD * self.seconds / self.moves}
        _, period, moves, _ = self.settings
        if not period or not moves:
            return {"clock": self.seconds}
        # Overtime is there to be used, so the main time only adds to it.
        return {"per_move": _SHARE_OF_PERIOD * period / moves + self.seconds / (empties / 2 + 10)}

    def charge(self, seconds: float) -> None:
        _, period, moves, _ = self.settings
        self.seconds -= seconds
        if not self.moves and self.seconds < 0 and period and moves:
            self.seconds, self.moves = self.seconds + period, moves
        if self.moves > 1:
            self.moves -= 1
        elif self.moves and period and moves:
            self.seconds, self.moves = period, moves
