"""Checks callers' arrays, and gives the native module the flat, contiguous ones that it reads."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]

PLANES = (2, 8, 8)
ACTIONS = 65
_BYTES = (np.bool_, np.uint8, np.int8)
FLAGS = (*_BYTES, np.float32)
"""The dtypes of an array of zeros and ones; the first is the default."""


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


def integers(name: str, values: ArrayLike) -> Array:
    array = np.asarray(values)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must have an integer dtype, not {array.dtype}")
    return array


def check_shape(name: str, array: Array, shape: tuple[int, ...]) -> None:
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")


def check_range(name: str, array: Array, highest: int) -> None:
    if (outside := (array < 0) | (array > highest)).any():
        place = tuple(np.argwhere(outside)[0].tolist()) if array.ndim else ()
        where = f"{name}{list(place) or ''}"
        raise ValueError(f"{where} must be from 0 to {highest}, not {array[place]}")


def output(name: str, out: Array | None, shape: tuple[int, ...], dtypes: tuple[type, ...]) -> Array:
    """`out` if it is fit to write to, or a new array of the first dtype."""
    if out is None:
        return np.empty(shape, dtypes[0])
    if not isinstance(out, np.ndarray):
        raise TypeError(f"{name} must be a NumPy array, not {type(out).__name__}")
    if out.dtype not in dtypes:
        wanted = " or ".join(np.dtype(dtype).name for dtype in dtypes)
        raise TypeError(f"{name} must have the dtype {wanted}, not {out.dtype}")
    check_shape(name, out, shape)
    if not out.flags.writeable:
        raise ValueError(f"{name} is read-only")
    if not (out.flags.c_contiguous and out.flags.aligned):
        raise ValueError(f"{name} must be C-contiguous and aligned")
    return out


def flat(out: Array) -> Array:
    """A view for the native module, which takes every one-byte dtype as uint8."""
    view = np.asarray(out).reshape(-1)
    return view.view(np.uint8) if view.itemsize == 1 else view


def filled(
    write: Callable[[Array], None],
    out: Array | None,
    shape: tuple[int, ...],
    dtypes: tuple[type, ...],
) -> Array:
    out = output("out", out, shape, dtypes)
    write(flat(out))
    return out
