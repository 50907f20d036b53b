"""Checks of arguments, with errors that name the argument."""

import numbers
import operator
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from flipstakes._support.text import shorten

T = TypeVar("T")

MAX_JOBS = 1024


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    is_array = getattr(value, "ndim", 0) != 0
    if isinstance(value, bool) or is_array or not hasattr(type(value), "__index__"):
        raise wrong_type(name, "a whole number", value)
    number = operator.index(value)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {shown(number)}")
    return number


def real_number(name: str, value: float, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    if not low <= value <= high:
        raise ValueError(f"{name} must be from {low:g} to {high:g}, not {shown(value)}")
    return float(value)


def one_of(name: str, value: object, *words: str) -> None:
    if not isinstance(value, str) or value not in words:
        found = repr(shorten(value)) if isinstance(value, str) else type(value).__name__
        raise ValueError(f"{name} must be {' or '.join(map(repr, words))}, not {found}")


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise wrong_type(
            name, f"{'an' if kind.__name__[0] in 'AEIOU' else 'a'} {kind.__name__}", value
        )
    return value


def instances(name: str, values: Iterable[T], kind: type[T]) -> Iterator[T]:
    """Checks each item as it is reached."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise wrong_type(name, f"an iterable of {kind.__name__}s", values)
    return (
        value if isinstance(value, kind) else instance(f"{name}[{at}]", value, kind)
        for at, value in enumerate(values)
    )


def check_callback(name: str, value: object) -> None:
    """Before the work begins, as it may be long before the first call."""
    if value is not None and not callable(value):
        raise wrong_type(name, "a function", value)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def shown(number: object) -> str:
    try:
        return shorten(str(number))
    except ValueError:  # Python refuses to print an int of thousands of digits
        return "a huge number"
