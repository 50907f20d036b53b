"""The players that are built in: `random`, `greedy` and our engine."""

import random
from functools import partial
from typing import Any

from flipstakes._core import OTHELLO_BUILD, StopToken, __version__
from flipstakes._players.clock import Clock
from flipstakes._players.monitor import Monitor
from flipstakes._players.othello.evaluation import scored_search
from flipstakes._players.othello.position import OthelloPosition
from flipstakes._players.player import Player
from flipstakes.othello import Engine, Move
from flipstakes.othello._internal import warm_up


class RandomPlayer(Player[OthelloPosition]):
    def __init__(self) -> None:
        self._rng = random.Random()

    def identify(self) -> dict[str, Any]:
        return {"version": __version__}

    def new_game(self, position: OthelloPosition, seed: int, clock: Clock) -> None:
        self._rng.seed(seed)

    def choose(self, position: OthelloPosition, clock: Clock, stop: StopToken) -> object:
        moves = self._candidates(position)
        return moves[int(self._rng.random() * len(moves))]  # the same in every Python

    def _candidates(self, position: OthelloPosition) -> list[Move]:
        return position.legal_moves


class GreedyPlayer(RandomPlayer):
    """Flips as many discs as it can, and breaks ties at random."""

    def _candidates(self, position: OthelloPosition) -> list[Move]:
        counts = {move: len(position.board.flips(move)) for move in position.legal_moves}
        most = max(counts.values())
        return [move for move, count in counts.items() if count == most]


class EnginePlayer(Player[OthelloPosition]):
    def __init__(self, options: dict[str, Any], limits: dict[str, Any], hash_mb: int) -> None:
        """`options` go to `Engine`, and `limits` to each search. `hash_mb` may be a default."""
        self._options = options
        self._limits = limits
        sized: dict[str, Any] = {**options, "hash_mb": hash_mb}
        self._make_engine = partial(Engine, **sized)
        self._engine = self._make_engine()
        self._is_warm = False

    def attach(self, monitor: Monitor) -> None:
        if "level" in self._options and "weights" in self._options:  # Each game reads them anew.
            monitor.watch([self._options["weights"]])

    def identify(self) -> dict[str, Any]:
        options = self._options | {"weights": self._engine.fingerprint}
        options.pop("evaluation", None)
        return {"version": __version__, "build": OTHELLO_BUILD, **options, **self._limits}

    def new_game(self, position: OthelloPosition, seed: int, clock: Clock) -> None:
        if "level" in self._options:  # only levels choose by chance, and a seed is set just once
            self._engine, self._is_warm = self._make_engine(seed=seed), False
        if (clock.can_forfeit or clock.is_strict) and not self._is_warm:
            warm_up(self._engine)
            self._is_warm = True
        self._engine.clear()

    def choose(self, position: OthelloPosition, clock: Clock, stop: StopToken) -> object:
        search = partial(scored_search, self._engine, position.board, self._limits)
        return clock.run(stop, partial(search, clock.for_callable()))
