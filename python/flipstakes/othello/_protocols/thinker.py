"""The engine behind a protocol, with the limits of its searches."""

from typing import Any

from flipstakes._core.othello import Engine
from flipstakes.othello._game import Game

_DEFAULT_SECONDS = 1.0
_SECONDS_RANGE = (0.001, 1_000_000.0)


class Thinker:
    def __init__(self, engine: Engine, **limits: float | None) -> None:
        self.engine = engine
        self._limits = {name: value for name, value in limits.items() if value is not None}
        # A finished game needs no search, so this only refuses bad limits before a GUI meets them.
        engine.search(Game("e6f4e3f6g5d6e7f5c5").board, **self.limits())

    def set_depth(self, depth: int) -> None:
        self._limits["depth"] = depth

    def limits(
        self, *, clock: float | None = None, increment: float = 0.0, per_move: float | None = None
    ) -> dict[str, Any]:
        """The arguments of a search, given what the controller has said about time."""
        limits = dict(self._limits)
        if clock is not None:
            limits |= {"clock": _in_range(clock), "increment": increment and _in_range(increment)}
        if per_move is not None:
            limits["time"] = _in_range(min(per_move, limits.get("time", per_move)))
        return limits or {"time": _DEFAULT_SECONDS}


def _in_range(seconds: float) -> float:
    return min(max(_SECONDS_RANGE[0], seconds), _SECONDS_RANGE[1])
