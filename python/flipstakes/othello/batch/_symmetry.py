"""The eight symmetries, numbered as in `Board.transformed`: one for all rows, or one for each."""

import numpy as np
from numpy.typing import ArrayLike

from flipstakes._core import othello as _core
from flipstakes._support import arrays
from flipstakes._support.arrays import Array
from flipstakes.othello._layout import ACTIONS, flat_positions

# By symmetry and action, the action's image.
_IMAGES = np.array([[*_core.transform_moves(bytes(range(ACTIONS)), each)] for each in range(8)])
_ORIGINS = _IMAGES.argsort()


def transform_positions(positions: ArrayLike, symmetry: ArrayLike) -> Array:
    """Returns the image of each of (n, 2) `positions`.

    `symmetry` is from 0 to 7, as in `Board.transformed`: one for all rows, or one for each.
    """
    pairs = flat_positions(positions)
    return _core.transform_each(pairs, _for_each(symmetry, len(pairs) // 2)).reshape(-1, 2)


def transform_actions(actions: ArrayLike, symmetry: ArrayLike) -> Array:
    """Returns the image of each of (n,) `actions` under `symmetry`. A pass stays a pass."""
    array = arrays.integers("actions", actions)
    arrays.check_shape("actions", array, (array.size,))
    arrays.check_range("actions", array, ACTIONS - 1)
    return np.asarray(_IMAGES[_for_each(symmetry, len(array)), array.astype(np.intp)])


def transform_policies(policies: ArrayLike, symmetry: ArrayLike) -> Array:
    """Returns (n, 65) or (n, 64) `policies` or masks, with their squares moved by `symmetry`."""
    array = np.asarray(policies)
    if array.shape[1:] not in ((ACTIONS,), (ACTIONS - 1,)):
        raise ValueError(f"policies must have the shape (n, 65) or (n, 64), not {array.shape}")
    return np.take_along_axis(array, _ORIGINS[_for_each(symmetry, len(array)), : array.shape[1]], 1)


def _for_each(symmetry: ArrayLike, rows: int) -> Array:
    array = arrays.integers("symmetry", symmetry)
    if array.ndim:
        arrays.check_shape("symmetry", array, (rows,))
    arrays.check_range("symmetry", array, 7)
    return np.broadcast_to(array, rows).astype(np.uint8)
