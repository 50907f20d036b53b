"""Games that step together."""

import operator
import random
from collections.abc import Iterable, Iterator
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from flipstakes._core import othello as _core
from flipstakes._core.othello import Board
from flipstakes._support import arrays
from flipstakes._support.arguments import instances, one_of, shown, whole_number
from flipstakes._support.arrays import FLAGS, Array, filled, flat, output
from flipstakes.othello._layout import ACTIONS, PLANES, flat_positions
from flipstakes.othello._vocabulary import Color
from flipstakes.othello.batch._positions import from_boards

_MOST_GAMES = 1 << 30


class Batch:
    """`size` games at the start. Every array has one row for each, seen by its side to move.

    With `auto_reset`, a game that ends begins anew within the same step. Without it, a finished
    game waits for `reset` and ignores its actions. A reward is 1, 0 or -1 for `"outcome"`, and the
    final score for `"discs"`. `seed` decides `random_actions`.

    A method that takes `out` fills that array and returns it, in place of a new one. Indexing and
    iteration give `Board`s.

    Example:
        >>> from flipstakes.othello import batch
        >>> games = batch.Batch(3, seed=1)
        >>> rewards, done = games.step(games.random_actions())
        >>> games.observations().shape, done.tolist()
        ((3, 2, 8, 8), [False, False, False])
    """

    __module__ = "flipstakes.othello.batch"

    def __init__(
        self,
        size: int,
        *,
        seed: int | None = None,
        auto_reset: bool = True,
        reward: Literal["outcome", "discs"] = "outcome",
    ) -> None:
        one_of("reward", reward, "outcome", "discs")
        self._size = whole_number("size", size, 0, _MOST_GAMES)
        self._random = random.Random(
            None if seed is None else whole_number("seed", seed, 0, 2**64 - 1)
        )
        self._auto_reset = bool(auto_reset)
        self._reward = reward
        self._native = _core.Batch(self._size)

    @classmethod
    def from_boards(
        cls,
        boards: Iterable[Board],
        *,
        seed: int | None = None,
        auto_reset: bool = True,
        reward: Literal["outcome", "discs"] = "outcome",
    ) -> Self:
        """Returns a batch with one game from each of `boards`. A reset still goes to the start.

        `seed`, `auto_reset` and `reward` are as in `Batch`.
        """
        boards = list(instances("boards", boards, Board))
        positions = from_boards(boards)
        batch = cls(len(boards), seed=seed, auto_reset=auto_reset, reward=reward)
        is_white = np.array([board.turn is Color.WHITE for board in boards], np.uint8)
        batch._native.load(flat(positions), is_white)
        return batch

    def step(
        self, actions: ArrayLike, out: tuple[Array, Array] | None = None
    ) -> tuple[Array, Array]:
        """Plays one of (n,) `actions` in each game, and returns `(rewards, done)`.

        They are float32 and bool, and `out` may be such a pair to fill. A reward is for the side
        that just moved, and is 0 unless this step ended the game. If any action is illegal, a
        `ValueError` names its row and no game changes.
        """
        actions, rewards, done = arrays.step_arrays(actions, out, (self._size,))
        self._native.step(actions, self._auto_reset, flat(rewards), flat(done))
        if self._reward == "outcome":
            np.sign(rewards, out=rewards)
        return rewards, done

    def reset(self, where: ArrayLike | None = None) -> None:
        """Puts every game back to the start, or those that the bool array `where` marks."""
        self._native.set(arrays.marked_rows(where, self._size), Board())

    def observations(self, out: Array | None = None) -> Array:
        """(n, 2, 8, 8): the mover's discs and the opponent's, by row and then column.

        It is bool, unless `out` is int8, uint8 or float32.
        """
        return filled(self._native.planes, out, (self._size, *PLANES), FLAGS)

    def legal_masks(self, out: Array | None = None) -> Array:
        """(n, 65): which actions are legal. A finished game has none.

        It is bool, unless `out` is int8, uint8 or float32.
        """
        return filled(self._native.masks, out, (self._size, ACTIONS), FLAGS)

    def random_actions(self, out: Array | None = None) -> Array:
        """(n,) int64: a random legal action for each game, and 64 for a finished one."""
        out = output("out", out, (self._size,), (np.int64,))
        self._native.random_actions(self._random.getrandbits(64), flat(out))
        return out

    def positions(self, out: Array | None = None) -> Array:
        """(n, 2) uint64: the bitboards that `search`, `solve` and `evaluate` take."""
        return filled(self._native.positions, out, (self._size, 2), (np.uint64,))

    def turns(self, out: Array | None = None) -> Array:
        """(n,) int8: 0 where Black is to move, and 1 for White."""
        return filled(self._native.turns, out, (self._size,), (np.int8,))

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, row: int) -> Board:
        if not -self._size <= operator.index(row) < self._size:
            raise IndexError(f"row {shown(row)} is outside a batch of {self._size}")
        return self._native.board(row % self._size)

    def __iter__(self) -> Iterator[Board]:
        return map(self._native.board, range(self._size))

    def __repr__(self) -> str:
        return f"<Batch of {self._size} games>"

    def __getstate__(self) -> dict[str, Any]:
        games = (self.positions(), self.turns())
        return {**vars(self), "_native": games, "_random": self._random.getstate()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_core.Batch(state["_size"]), _random=random.Random())
        self._native.load(*map(flat, state["_native"]))
        self._random.setstate(state["_random"])


def play(positions: ArrayLike, actions: ArrayLike) -> Array:
    """(n, 2) uint64: each of `positions` after its one of `actions`, for the next side to move.

    A finished game stays as it is. An illegal action is a `ValueError` that names its row.
    """
    pairs = flat_positions(positions)
    games = Batch(len(pairs) // 2, seed=0, auto_reset=False)
    games._native.load(pairs, np.zeros(len(games), np.uint8))
    games.step(actions)
    return games.positions()
