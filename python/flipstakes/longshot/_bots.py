"""Bots. They see only what lies on the table, never the dice to come."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import partial
from itertools import islice
from typing import Self, TypeAlias

from flipstakes._core import longshot as _core
from flipstakes._core.longshot import Action
from flipstakes._support.arguments import instance, wrong_type
from flipstakes._support.wording import listed_with_and
from flipstakes.longshot._arguments import seed_or_fresh
from flipstakes.longshot._game import Game

DEFAULT_PLAYOUTS = {"expert": 1000, "master": 96}
"""For each bot that searches."""
PERSON = "steady"
"""How a forecast takes a person to play."""


class Bot:
    """A player: call it with a game, and it returns its action for `game.player`.

    Its `name` says how it plays. `random` takes any legal action, `greedy` the one with the most
    expected money, and `steady` the best by rules of thumb. `expert` plays games out by those
    rules. `master` judges by a learned network and looks a few rolls ahead. These two use up to
    `playouts` or `time` seconds on a decision. A seed makes a bot repeatable, unless `time` limits
    it.

    A call raises `ValueError` if the game needs a roll, or is over.

    Example:
        >>> from flipstakes import longshot
        >>> game, bot = longshot.Game(seed=1), longshot.Bot("steady", seed=1)
        >>> roll = game.roll()
        >>> game.apply(bot(game))
        >>> len(game.history)
        2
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


Bots: TypeAlias = str | Bot | Iterable[str | Bot | None] | None
"""How each seat plays, or how all do. None is a person."""


def seated(bots: Bots, seats: int) -> list[Bot]:
    if bots is None or isinstance(bots, str | Bot):
        bots = [bots] * seats
    if isinstance(bots, bytes | Mapping | Set) or not isinstance(bots, Iterable):
        raise wrong_type("bots", "a bot, its name, or a list of one for each seat", bots)
    given = list(islice(bots, seats + 1))
    if len(given) != seats:
        raise ValueError(f"bots must be one name for all, or have one for each of {seats} seats")
    return [b if isinstance(b, Bot) else Bot(PERSON if b is None else b, seed=0) for b in given]


def short_name(bot: Bot) -> str:
    """With its limits only if they are not the default ones."""
    return bot._name if str(bot) == str(Bot(bot._name, seed=0)) else str(bot)


def assumption(called: Sequence[str], names: Sequence[str]) -> str:
    """For the terminal: how a forecast takes the seats to play, given each one's `short_name`."""
    if len(called) > 1 and len(set(called)) == 1:
        return f"It assumes that everybody plays like {called[0]}."
    each = (f"{name} plays like {bot}" for name, bot in zip(names, called, strict=True))
    return f"It assumes that {listed_with_and(each)}."


def deciding(game: Game) -> _core.Game:
    instance("game", game, Game)
    if game.is_over() or game.needs_roll():
        reason = "the game is over" if game.is_over() else "the dice must be rolled first"
        raise ValueError(f"there is nothing to decide: {reason}")
    return game._native
