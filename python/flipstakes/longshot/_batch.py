"""Games of Long Shot that step together, over NumPy arrays."""

import operator
import os
import random
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from flipstakes._core import longshot as _core
from flipstakes._core.longshot import Action
from flipstakes._support import arrays
from flipstakes._support.arguments import instance, one_of, shown, whole_number
from flipstakes._support.arrays import BYTES, FLAGS, Array, filled, flat, output
from flipstakes.longshot._arguments import Cards, seed_or_fresh
from flipstakes.longshot._bots import Bot
from flipstakes.longshot._edition import Edition, or_default
from flipstakes.longshot._game import Game

_MOST_GAMES = 1 << 30
_MOST_JOBS = 1024


class Batch:
    """`size` games, which roll their own dice. Every array has one row for each.

    With `auto_reset`, a game that ends begins anew within the same step. Without it, a finished
    game waits for `reset` and ignores its actions. A reward is a seat's share of the win for
    `"outcome"`, and its final score for `"money"`. `seed` decides the games and the random actions.

    `players`, `edition` and `cards` are as in `Game`. A method that takes `out` fills that array
    and returns it, in place of a new one. Indexing and iteration give copies of the games.

    Example:
        >>> from flipstakes import longshot
        >>> games = longshot.Batch(5, players=3, seed=1)
        >>> rewards, done = games.step(games.random_actions())
        >>> rewards.shape
        (5, 3)
    """

    __module__ = "flipstakes.longshot"

    def __init__(
        self,
        size: int,
        players: int = 2,
        *,
        seed: int | None = None,
        edition: Edition | None = None,
        cards: Cards = None,
        auto_reset: bool = True,
        reward: Literal["outcome", "money"] = "outcome",
    ) -> None:
        one_of("reward", reward, "outcome", "money")
        self._size = whole_number("size", size, 0, _MOST_GAMES)
        arrays.check_memory(self._size * _core.Batch.BYTES_A_GAME, f"{self._size:,} games")
        self._edition, self._seed = or_default(edition), seed_or_fresh(seed)
        self._cards = [card.name for card in self._edition.market(cards)]
        self._auto_reset, self._reward = bool(auto_reset), reward
        self._random = random.Random(self._seed)
        self._native = self._new_native(players)
        self._players, self._action_count, self._observation_size = self._native.widths()

    @property
    def actions(self) -> tuple[Action, ...]:
        """The action that each number stands for."""
        return tuple(self._edition.actions)

    def step(
        self, actions: ArrayLike, out: tuple[Array, Array] | None = None
    ) -> tuple[Array, Array]:
        """Plays one of (n,) `actions` in each game, and returns `(rewards, done)`.

        They are float32 and bool, and `out` may be such a pair to fill. The rewards have a column
        for each seat, and are 0 unless this step ended the game. If any action is illegal, a
        `ValueError` names its row and no game changes.
        """
        actions, rewards, done = arrays.step_arrays(actions, out, (self._size, self._players))
        pays_money = self._reward == "money"
        self._native.step(actions, self._auto_reset, pays_money, flat(rewards), flat(done))
        return rewards, done

    def reset(self, where: ArrayLike | None = None) -> None:
        """Begins a new game in every row, or in those that the bool array `where` marks."""
        self._native.reset(arrays.marked_rows(where, self._size))

    def observations(self, out: Array | None = None) -> Array:
        """float32: each game as `LongShotEnv` shows it to the seat that is to act."""
        shape = (self._size, self._observation_size)
        return filled(self._native.observations, out, shape, (np.float32,))

    def legal_masks(self, out: Array | None = None) -> Array:
        """(n, actions) bool, unless `out` is int8, uint8 or float32. A finished game has none."""
        out = output("out", out, (self._size, self._action_count), FLAGS)
        if out.dtype in BYTES:
            self._native.masks(flat(out))
        else:
            out[...] = self.legal_masks()
        return out

    def turns(self, out: Array | None = None) -> Array:
        """(n,) int8: the seat that is to act."""
        return filled(self._native.turns, out, (self._size,), (np.int8,))

    def random_actions(self, out: Array | None = None) -> Array:
        """(n,) int64: a random legal action for each game, and 0 for a finished one."""
        write = partial(self._native.random_actions, self._random.getrandbits(64))
        return filled(write, out, (self._size,), (np.int64,))

    def bot_actions(
        self, bot: Bot | str, out: Array | None = None, *, jobs: int | None = None
    ) -> Array:
        """(n,) int64: what the bot chooses in each game, on all cores or `jobs`.

        A `Bot` chooses just as `bot(batch[row])` would. A name gets new seeds from the batch's.
        """
        own = Bot(bot, seed=self._random.getrandbits(64)) if isinstance(bot, str) else bot
        own = instance("bot", own, Bot)
        jobs = (os.cpu_count() or 1) if jobs is None else whole_number("jobs", jobs, 1, _MOST_JOBS)
        write = partial(self._native.bot_actions, own._native, own._seed, own is bot, jobs)
        return filled(write, out, (self._size,), (np.int64,))

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, row: int) -> Game:
        """A copy of that game, with its history and its dice to come."""
        if not -self._size <= operator.index(row) < self._size:
            raise IndexError(f"row {shown(row)} is outside a batch of {self._size}")
        return Game._wrap(self._edition, self._native.game(row % self._size))

    def __iter__(self) -> Iterator[Game]:
        return map(self.__getitem__, range(self._size))

    def __repr__(self) -> str:
        return f"<Batch of {self._size} games of {self._players} seats>"

    def __getstate__(self) -> dict[str, Any]:
        pasts = list(map(self._native.past, range(self._size)))
        return {**vars(self), "_native": pasts, "_random": self._random.getstate()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _random=random.Random())
        self._random.setstate(state["_random"])
        self._native = self._new_native(self._players)
        for row, past in enumerate(state["_native"]):
            self._native.replay(row, *past)

    def _new_native(self, players: int) -> _core.Batch:
        return _core.Batch(self._edition._native, self._cards, players, self._seed, self._size)
