"""Puts callers' values into the plain forms that the native module reads."""

import dataclasses
import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, islice
from typing import TypeAlias

from flipstakes._support.arguments import instances, whole_number
from flipstakes._support.wording import Phrase, _

Cards: TypeAlias = str | Iterable[str] | None
"""A set's name, or names of a set and of cards that replace some or all of its cards."""

RIVAL = _("Rival")
"""What the rival of a solo game is called."""

_MAX_VALUES = 10_000
_MAX_DEPTH = 8


def plain(data: object) -> object:
    """The data as dicts, lists, numbers and text, whether it came as NumPy, sets or tuples."""
    seen = count()

    def convert(value: object, depth: int) -> object:
        if depth == 0:
            raise ValueError("the data is nested too deeply")
        if next(seen) > _MAX_VALUES:
            raise ValueError(f"the data has more than {_MAX_VALUES:,} values")
        if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
            value = value.item()
        if isinstance(value, str | bytes | int | float | type | None):
            return value
        if dataclasses.is_dataclass(value):
            value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        if isinstance(value, Mapping):
            return {convert(key, 1): convert(item, depth - 1) for key, item in value.items()}
        if isinstance(value, Iterable):
            return [convert(item, depth - 1) for item in value]
        return value

    return convert(data, _MAX_DEPTH)


def names(cards: Cards) -> list[str]:
    listed = [] if cards is None else [cards] if isinstance(cards, str) else plain(cards)
    if not isinstance(listed, list) or not all(isinstance(name, str) for name in listed):
        raise TypeError("cards must be a set's name or a list of names")
    # Rust takes only Unicode.
    return [name.encode(errors="replace").decode() for name in listed if name.strip()]


def seat_names(names: Sequence[str] | None, seats: int) -> list[str]:
    if names is None:
        return [_("Seat {number}", number=seat) for seat in range(seats)]
    given = list(islice(instances("names", names, str), seats + 1))
    if len(given) != seats:
        raise ValueError(f"names must have one for each of the {seats} seats")
    return [n if isinstance(n, Phrase) else n.encode(errors="replace").decode() for n in given]


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return random.SystemRandom().getrandbits(53)  # so many bits survive any JSON reader
    return whole_number("seed", seed, 0, 2**64 - 1)
