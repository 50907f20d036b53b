"""The engine behind a protocol, with the limits of its searches."""

from typing import Any

from flipstakes._core import MAX_SECONDS
from flipstakes._core.othello import Limit
from flipstakes.othello._base_engine import BaseEngine

_LEAST_SECONDS = 0.001


class ServedEngine:
    def __init__(self, engine: BaseEngine, **limits: Any) -> None:
        Limit(**limits)  # refuses bad limits before a GUI meets them
        self.engine = engine
        self._limits = {name: value for name, value in limits.items() if value is not None}

    def set_depth(self, depth: int) -> None:
        self._limits["depth"] = depth

    def limits(
        self,
        *,
        clock: float | None = None,
        increment: float = 0.0,
        per_move: float | None = None,
        default: float = 1.0,
    ) -> dict[str, Any]:
        """The arguments of a search, given what the controller has said about time."""
        limits = dict(self._limits)
        if clock is not None:
            limits |= {"clock": _in_range(clock), "increment": increment and _in_range(increment)}
        if per_move is not None:
            limits["time"] = _in_range(min(per_move, limits.get("time", per_move)))
        return limits or {"time": default}


def _in_range(seconds: float) -> float:
    return min(max(_LEAST_SECONDS, seconds), MAX_SECONDS)
