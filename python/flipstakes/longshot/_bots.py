"""Bots. They see only what lies on the table, never the dice to come."""

from collections.abc import Callable
from functools import partial
from typing import Self

from flipstakes._core import longshot as _core
from flipstakes._core.longshot import Action
from flipstakes._support.arguments import instance
from flipstakes.longshot._arguments import seed_or_fresh
from flipstakes.longshot._game import Game

DEFAULT_PLAYOUTS = {"expert": 1000, "master": 256}
"""For each bot that searches."""


class Bot:
    """A player: call it with a game, and it returns its action for `game.player`.

    `random` takes any legal action, `greedy` the one with the most expected money, and `steady` the
    best by rules of thumb. `expert` plays games out by those rules. `master` judges
    by a learned network and looks a few rolls ahead. These two use up to `playouts` or `time`
    seconds on a decision. A seed makes a bot repeatable, unless `time` limits it.
    """

    def __init__(
        self,
        name: str = "master",
        *,
        playouts: int | None = None,
        time: float | None = None,
        seed: int | None = None,
    ) -> None:
        if isinstance(name, str) and playouts is None and time is None:
            playouts = DEFAULT_PLAYOUTS.get(name)
        self._native = _core.Bot(name, playouts, time)
        self._name, self._playouts, self._time = name, playouts, time
        self._seed = seed_or_fresh(seed)

    def __call__(self, game: Game) -> Action:
        action = self._native.choose(deciding(game), self._seed)
        assert action is not None
        return action

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        make = partial(type(self), playouts=self._playouts, time=self._time, seed=self._seed)
        return make, (self._name,)

    def __str__(self) -> str:
        """As a match names it."""
        limits = {"playouts": self._playouts, "time": self._time}.items()
        return " ".join([self._name, *(f"{name}={value}" for name, value in limits if value)])

    def __repr__(self) -> str:
        return f"Bot({', '.join([repr(self._name), *str(self).split()[1:]])})"


def deciding(game: Game) -> _core.Game:
    instance("game", game, Game)
    if game.is_over() or game.needs_roll():
        reason = "the game is over" if game.is_over() else "the dice must be rolled first"
        raise ValueError(f"there is nothing to decide: {reason}")
    return game._native
