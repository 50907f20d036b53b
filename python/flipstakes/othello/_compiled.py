"""A user's compiled evaluation, from numba, ctypes or cffi, which the search calls with no GIL."""

import ctypes
import math
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from flipstakes._support.functions import numba_source

_SIGNATURE = "float64(uint64, uint64)"
_WANTED = "a compiled evaluation must take two uint64 and return a float64"


def address_of(function: Any) -> tuple[int, object] | None:
    """The address, and what must live for as long as that is used. None for a Python function."""
    if source := numba_source(function):
        function = _guarded(source)
        return function.address, function
    if isinstance(function, ctypes._CFuncPtr):  # type: ignore[attr-defined]
        arguments = tuple(function.argtypes or ())
        if (function.restype, arguments) != (ctypes.c_double, (ctypes.c_uint64,) * 2):
            raise TypeError(f"{_WANTED}; set its argtypes and its restype")
        return ctypes.cast(function, ctypes.c_void_p).value or 0, function
    if type(function).__module__ == "_cffi_backend":
        ffi = sys.modules["_cffi_backend"].FFI()
        if ffi.typeof(function) is not ffi.typeof("double(*)(uint64_t, uint64_t)"):
            raise TypeError(f"{_WANTED}, and not be {ffi.typeof(function).cname}")
        return int(ffi.cast("uintptr_t", function)), function
    return None


def portable(function: Any) -> Any:
    """The same evaluation in a form that pickles, which `numba.cfunc` does not give."""
    source = numba_source(function)
    return sys.modules["numba"].njit(source) if source else function


@lru_cache(maxsize=16)
def _guarded(source: Callable[..., float]) -> Any:
    """Left to itself, numba would print an exception and go on with a score of 0."""
    numba = sys.modules["numba"]
    if source.__code__.co_argcount != 2:
        raise TypeError(f"{_WANTED}: the bitboards of the side to move and of its opponent")
    inner = numba.njit(_SIGNATURE)(source)

    def guarded(own: int, other: int) -> float:
        try:
            return inner(own, other)  # type: ignore[no-any-return]
        except Exception:
            return math.nan

    return numba.cfunc(_SIGNATURE)(guarded)
