"""Long Shot for one to eight agents."""

import random
from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from flipstakes._core.longshot import Encoder
from flipstakes.envs._pictures import track_picture
from flipstakes.envs._turns import TurnBasedEnv, known_options, rendered
from flipstakes.longshot import Action, Edition, Game

_LIMIT = 1e6


class LongShotEnv(TurnBasedEnv):
    """A PettingZoo environment for `player_0`, `player_1` and so on. It rolls the dice itself.

    Action `i` is `actions[i]`. An agent may act several times running, as a bonus is a further
    choice. The winners share a last reward of 1. A single agent plays the solo game, and sees the
    rival's sheet after its own.

    `players`, `edition` and `cards` are as in `longshot.Game`, and `render_mode` as in
    `OthelloEnv`. An illegal action is a `ValueError`.

    Example:
        >>> from flipstakes.envs import LongShotEnv
        >>> env = LongShotEnv(players=3)
        >>> env.reset(seed=1)
        >>> observation, *_ = env.last()
        >>> len(observation["action_mask"]) == len(env.actions)
        True
    """

    metadata: ClassVar[dict[str, Any]] = TurnBasedEnv.metadata | {"name": "longshot_v0"}

    def __init__(
        self,
        players: int = 2,
        *,
        edition: Edition | None = None,
        cards: str | Iterable[str] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._game = Game(players, seed=0, edition=edition, cards=cards)
        self._seeds = random.Random()
        self._actions = tuple(self._game.edition.actions)
        self._encoder = Encoder(self._game.edition._native)
        view = spaces.Box(-_LIMIT, _LIMIT, self._view(0)[0].shape, np.float32)
        agents = [f"player_{seat}" for seat in range(players)]
        super().__init__(agents, view, len(self._actions), render_mode)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The `Action` that each number stands for."""
        return self._actions

    @property
    def game(self) -> Game:
        """A copy for a bot to look at. It does not give away the dice to come."""
        return self._game.copy(seed=len(self._game.history))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_encoder": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _encoder=Encoder(state["_game"].edition._native))

    def _begin(self, seed: int | None, options: dict[str, Any] | None) -> None:
        known_options(options)
        if seed is not None:
            self._seeds.seed(seed)
        last, cards = self._game, [card.name for card in self._game.cards]
        seed = self._seeds.getrandbits(53)
        self._game = Game(last.players, seed=seed, edition=last.edition, cards=cards)
        self._roll()

    def _play(self, action: int) -> None:
        self._game.apply(self._actions[action])
        self._roll()

    def _roll(self) -> None:
        while self._game.needs_roll():
            self._game.roll()

    def _seat(self) -> int:
        return self._game.player

    def _view(self, seat: int) -> tuple[NDArray[Any], NDArray[np.int8]]:
        return self._encoder.observe(self._game._native, seat)

    def _results(self) -> list[tuple[float, int]] | None:
        if not self._game.is_over():
            return None
        winners, scores = self._game.winners(), enumerate(self._game.scores())
        return [((seat in winners) / max(len(winners), 1), score.total) for seat, score in scores]

    def render(self) -> Any:
        game, edition = self._game, self._game.edition
        track = partial(track_picture, game.race.positions, edition.no_bet, edition.finish)
        return rendered(game, self.render_mode, track)
