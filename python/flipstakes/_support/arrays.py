"""Checks callers' arrays, and gives the native module the flat, contiguous ones that it reads."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]

BYTES = (np.bool_, np.uint8, np.int8)
FLAGS = (*BYTES, np.float32)
"""The dtypes of an array of zeros and ones; the first is the default."""


def integers(name: str, values: ArrayLike) -> Array:
    array = np.asarray(values)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must have an integer dtype, not {array.dtype}")
    return array


def check_shape(name: str, array: Array, shape: tuple[int, ...]) -> None:
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")


def from_framework(value: Any) -> Array:
    """Takes what NumPy, PyTorch or JAX returns, and imports neither of the last two."""
    if hasattr(value, "detach"):
        value = value.detach().cpu()
        value = value.double() if value.is_floating_point() else value  # NumPy lacks bfloat16.
    return np.asarray(value)


def marked_rows(where: ArrayLike | None, size: int) -> Array:
    """The indices of the rows that a bool array marks, or of all."""
    marks = np.ones(size, np.bool_) if where is None else np.asarray(where)
    if marks.size and marks.dtype != np.bool_:
        raise TypeError(f"where must have the dtype bool, not {marks.dtype}")
    check_shape("where", marks, (size,))
    return np.flatnonzero(marks).astype(np.uintp)


def step_arrays(
    actions: ArrayLike, out: tuple[Array, Array] | None, rewards_shape: tuple[int, ...]
) -> tuple[Array, Array, Array]:
    """The actions of a batch's step, and the arrays for its rewards and its ends."""
    array, size = integers("actions", actions), rewards_shape[0]
    check_shape("actions", array, (size,))
    if out is not None and not (isinstance(out, tuple) and len(out) == 2):
        raise TypeError("out must be a tuple of two arrays: (rewards, done)")
    rewards = output("out[0]", out and out[0], rewards_shape, (np.float32,))
    done = output("out[1]", out and out[1], (size,), (np.bool_,))
    if np.may_share_memory(rewards, done):
        raise ValueError("out[0] and out[1] overlap")
    # The copy also lets `actions` be strided, or overlap `out`.
    return np.array(array, np.int64), rewards, done


def check_memory(needed: int, purpose: str) -> None:
    """The system would promise memory that it lacks, and kill the process when that is used."""
    if needed > 64 << 20:
        import psutil

        if needed > (free := psutil.virtual_memory().available):
            raise MemoryError(f"{purpose} need {needed >> 20:,} MB, but {free >> 20:,} MB are free")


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
