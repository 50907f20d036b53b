"""The shapes of Othello's arrays."""

import numpy as np
from numpy.typing import ArrayLike

from flipstakes._support.arrays import Array

PLANES = (2, 8, 8)
ACTIONS = 65


def flat_positions(positions: ArrayLike) -> Array:
    if isinstance(positions, np.ndarray):
        array = positions
    else:
        try:  # left to itself, NumPy makes floats of large and small ints
            array = np.array(positions, dtype=np.uint64)
        except (OverflowError, TypeError, ValueError):
            raise TypeError("positions must be pairs of bitboards; see from_boards") from None
    if array.dtype.newbyteorder("=") != np.uint64:
        raise TypeError(f"positions must have the dtype uint64, not {array.dtype}")
    if array.shape != (0,) and array.shape[1:] != (2,):
        raise ValueError(f"positions must have the shape (n, 2), not {array.shape}")
    return np.require(array, np.uint64, ["C", "A"]).reshape(-1)
