"""Bots and advice. Both see only what lies on the table, never the dice to come."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from flipstakes._core import longshot as _core
from flipstakes._core.longshot import Action
from flipstakes._support.arguments import instance
from flipstakes.longshot._arguments import seed_or_fresh
from flipstakes.longshot._game import Game

DEFAULT_PLAYOUTS = 1000
DEFAULT_SECONDS = 1.0


class Bot:
    """A player: call it with a game, and it returns its action for `game.player`.

    `random` takes any legal action. `greedy` takes the one with the most expected money. `expert`
    plays games out and plays to win, until it has used `playouts` or `time` seconds on a decision;
    with neither, 1,000 playouts. A seed makes it repeatable, unless `time` limits it.
    """

    def __init__(
        self,
        name: str = "expert",
        *,
        playouts: int | None = None,
        time: float | None = None,
        seed: int | None = None,
    ) -> None:
        if isinstance(name, str) and name == "expert" and playouts is None and time is None:
            playouts = DEFAULT_PLAYOUTS
        self._native = _core.Bot(name, playouts, time)
        self._name, self._playouts, self._time = name, playouts, time
        self._seed = seed_or_fresh(seed)

    def __call__(self, game: Game) -> Action:
        action = self._native.choose(_deciding(game), self._seed)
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


@dataclass(frozen=True)
class Advice:
    """How the player fares after one action. The errors are standard errors."""

    action: Action
    text: str
    """The action in words."""
    win_chance: float
    """A shared win counts as its share."""
    win_error: float
    money: float
    """The final score to expect."""
    money_error: float
    playouts: int

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints for each action."""
        return {**vars(self), "action": str(self.action)}


def advise(
    game: Game, *, time: float | None = None, playouts: int | None = None, seed: int | None = None
) -> list[Advice]:
    """Every legal action of `game.player`, best first, by playing games out after each.

    It stops after `time` seconds or about `playouts` games; with neither, after one second. The
    promising actions get most of the games, so their errors are the smallest.
    """
    if time is None and playouts is None:
        time = DEFAULT_SECONDS
    table = _deciding(game).copy(0)  # another thread may play on meanwhile
    found = _core.advise(table, playouts, time, seed_or_fresh(seed))
    return [Advice(row[0], table.describe(row[0]), *row[1:]) for row in found]


def _deciding(game: Game) -> _core.Game:
    instance("game", game, Game)
    if game.is_over() or game.needs_roll():
        reason = "the game is over" if game.is_over() else "the dice must be rolled first"
        raise ValueError(f"there is nothing to decide: {reason}")
    return game._native
