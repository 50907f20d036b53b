"""Arrays of positions: made from boards and games, and spread out for a network."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from flipstakes._core import othello as _core
from flipstakes._core.othello import Board
from flipstakes._support.arguments import instances
from flipstakes._support.arrays import FLAGS, Array, filled
from flipstakes.othello._game import Game
from flipstakes.othello._layout import ACTIONS, PLANES, flat_positions
from flipstakes.othello._vocabulary import Color


class Examples(NamedTuple):
    """One row for each move of some games, passes included."""

    positions: Array
    """(n, 2) uint64: before the move."""
    actions: Array
    """(n,) int64."""
    outcomes: Array
    """(n,) float32: the game's final score for the side to move, or NaN if it is unfinished."""
    games: Array
    """(n,) int64: the game's number, from 0. Split training and test data by this."""


def from_boards(boards: Iterable[Board]) -> Array:
    """(n, 2) uint64: the positions of `boards`."""
    return _core.positions_of(list(instances("boards", boards, Board))).reshape(-1, 2)


def from_games(games: Iterable[Game]) -> Examples:
    """Every position of `games`, with the move that was played and how the game ended."""
    positions, actions, lengths, scores = bytearray(), bytearray(), [], []
    for game in instances("games", games, Game):
        moves = bytes(game.moves)
        positions += _core.positions_along(game.start, moves).data
        actions += moves
        lengths.append(len(moves))
        sign = 1 if game.start.turn is Color.BLACK else -1
        scores.append(sign * game.board.final_score() if game.board.is_over() else np.nan)
    counts = np.array(lengths, np.int64)
    numbers = np.repeat(np.arange(len(counts)), counts)
    # With every pass listed, the sides strictly take turns.
    plies = np.arange(len(numbers)) - (counts.cumsum() - counts)[numbers]
    return Examples(
        np.frombuffer(positions, np.uint64).reshape(-1, 2),
        np.frombuffer(actions, np.uint8).astype(np.int64),
        (np.array(scores)[numbers] * (1 - 2 * (plies % 2))).astype(np.float32),
        numbers,
    )


def observations(positions: ArrayLike, out: Array | None = None) -> Array:
    """As `Batch.observations`, for any positions."""
    pairs = flat_positions(positions).copy()  # `out` may overlap the caller's
    return filled(partial(_core.planes_of, pairs), out, (len(pairs) // 2, *PLANES), FLAGS)


def legal_masks(positions: ArrayLike, out: Array | None = None) -> Array:
    """As `Batch.legal_masks`, for any positions."""
    pairs = flat_positions(positions).copy()
    return filled(partial(_core.masks_of, pairs), out, (len(pairs) // 2, ACTIONS), FLAGS)
