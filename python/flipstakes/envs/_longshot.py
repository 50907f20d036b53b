"""Long Shot for two to eight agents."""

import random
from collections.abc import Collection, Iterable, Iterator
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from flipstakes.envs._turns import TurnBasedEnv
from flipstakes.longshot import Action, Edition, Game, Seat

_HORSES = range(1, 9)
_PROMPTS = ("turn", "bonus", "move", "free_bet", "free_action", "mark", "over")
# Amounts are divided by this, so that usual ones lie near the flags' 0 and 1.
_SCALE = 10
_LIMIT = 1e6


class LongShotEnv(TurnBasedEnv):
    """A PettingZoo environment for `player_0`, `player_1` and so on. It rolls the dice itself.

    Action `i` is `actions[i]`. An agent may act several times running, as a bonus is a further
    choice. The winners share a last reward of 1.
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
        self._numbers = {action: number for number, action in enumerate(self._actions)}
        view = spaces.Box(-_LIMIT, _LIMIT, self._view(0).shape, np.float32)
        agents = [f"player_{seat}" for seat in range(players)]
        super().__init__(agents, view, len(self._actions), render_mode)

    @property
    def actions(self) -> tuple[Action, ...]:
        return self._actions

    @property
    def game(self) -> Game:
        """A copy for a bot to look at. It does not give away the dice to come."""
        return self._game.copy(seed=len(self._game.history))

    def _begin(self, seed: int | None) -> None:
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

    def _legal(self) -> list[int]:
        return [self._numbers[action] for action in self._game.legal_actions()]

    def _view(self, seat: int) -> NDArray[Any]:
        return np.fromiter(_features(self._game, seat), np.float32)

    def _results(self) -> list[tuple[float, int]] | None:
        if not (winners := self._game.winners()):
            return None
        scores = enumerate(self._game.scores())
        return [((seat in winners) / len(winners), score.total) for seat, score in scores]

    def _state(self) -> object:
        return self._game


def _features(game: Game, viewer: int) -> Iterator[float]:
    """In the order that the manual lists."""
    race, prompt, seats = game.race, game.prompt, game.seats
    yield from (position / game.edition.finish for position in race.positions)
    for place in range(3):
        yield from _flags(_HORSES, race.finished[place : place + 1])
    for bar in race.bars.values():
        yield from _flags(_HORSES, bar)
    yield from _flags(_PROMPTS, [prompt.kind])
    for horse in (game.rolled, prompt.card, prompt.horse):
        yield from _flags(_HORSES, [horse])
    yield from (prompt.amount / _SCALE, prompt.bonuses_due)
    for offset in range(len(seats)):
        seat = (viewer + offset) % len(seats)
        yield from (seat == game.active, seat == game.player)
        yield from _sheet(seats[seat], game.edition)


def _sheet(seat: Seat, edition: Edition) -> Iterator[float]:
    yield from (seat.cash / _SCALE, seat.wilds_used)
    yield from (seat.bets.get(horse, 0) / _SCALE for horse in _HORSES)
    for held in (seat.helmets, seat.jerseys, seat.horses):
        yield from _flags(_HORSES, held)
    yield from _flags((cell for row in edition.grid for cell in row), seat.concessions)
    yield from (seat.bonuses_used.get(name, 0) for name in edition.bonuses)


def _flags(candidates: Iterable[object], present: Collection[object]) -> Iterator[float]:
    return (candidate in present for candidate in candidates)
