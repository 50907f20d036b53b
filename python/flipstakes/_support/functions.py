"""Looks behind the wrappers that a user's function may come in."""

from collections.abc import Callable
from typing import Any


def unwrapped(function: object) -> Any:
    """The function of a `partial`, or of a batched player."""
    return getattr(function, "func", function)


def numba_source(function: object) -> Callable[..., Any] | None:
    """The Python function behind `numba.njit` or `numba.cfunc`."""
    is_numba = type(function).__module__.startswith("numba.")
    return getattr(function, "__wrapped__", None) if is_numba else None
