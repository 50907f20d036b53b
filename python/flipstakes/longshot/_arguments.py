"""Puts callers' values into the plain forms that the native module reads."""

import dataclasses
import random
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeAlias

Cards: TypeAlias = str | Iterable[str] | None
"""A set's name, or names of a set and of cards that replace some or all of its cards."""

_MAX_ITEMS = 10_000
_MAX_DEPTH = 8


def plain(value: object, depth: int = _MAX_DEPTH) -> object:
    """The value as dicts, lists, numbers and text, whether it came as NumPy, sets or tuples."""
    if depth == 0:
        raise ValueError("the data is nested too deeply")
    if isinstance(value, str | int | float | None):
        return value
    if hasattr(value, "tolist"):
        return value.tolist()
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {plain(key, 1): plain(item, depth - 1) for key, item in value.items()}
    if isinstance(value, Iterable):
        items = list(islice(value, _MAX_ITEMS + 1))
        if len(items) > _MAX_ITEMS:
            raise ValueError(f"a list has more than {_MAX_ITEMS:,} items")
        return [plain(item, depth - 1) for item in items]
    return value


def names(cards: Cards) -> list[str]:
    listed = [cards] if isinstance(cards, str) else plain(cards or [])
    if not isinstance(listed, list) or not all(isinstance(name, str) for name in listed):
        raise TypeError("cards must be a set's name or a list of names")
    return listed


def seed_or_fresh(seed: int | None) -> int:
    # 53 bits survive any JSON reader.
    return random.SystemRandom().getrandbits(53) if seed is None else seed
