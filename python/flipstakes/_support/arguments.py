"""Checks of arguments, with errors that name the argument."""

import numbers
import operator
from typing import SupportsIndex

from flipstakes._support.text import shorten


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if not low <= number <= high:
        shown = shorten(str(number)) if number.bit_length() < 999 else "a huge number"
        raise ValueError(f"{name} must be from {low} to {high}, not {shown}")
    return number


def real_number(name: str, value: float, low: float, high: float) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not low <= value <= high:
        raise ValueError(f"{name} must be from {low:g} to {high:g}, not {shorten(str(value))}")
    return float(value)
