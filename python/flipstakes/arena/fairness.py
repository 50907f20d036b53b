"""Spots players that had the same limits, yet took very different times."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from flipstakes.arena.totals import Totals

_LIMITS = ("tc", "time", "depth", "nodes", "level")
_NO_DEPTH = 60  # An NBoard program that was given no depth is sent this one.
_RATIO = 1.5
# Below these, a difference is more likely the machine's noise.
_LEAST_MOVES, _LEAST_MICROSECONDS = 100, 2000


def unequal_times(
    names: Sequence[str], identities: Sequence[dict[str, Any]], totals: Sequence[Totals]
) -> list[tuple[str, str]]:
    """The slowest and the quickest of each such group."""
    groups = defaultdict(list)
    for name, identity, own in zip(names, identities, totals, strict=True):
        limits = {key: identity[key] for key in _LIMITS if identity.get(key) is not None}
        if identity.get("kind") == "nboard" and limits.get("depth") == _NO_DEPTH:
            del limits["depth"]
        thinks = identity.get("kind") not in ("random", "greedy")
        if limits and thinks and own.moves >= _LEAST_MOVES:
            groups[repr(limits)].append((own.microseconds / own.moves, name))
    extremes = [(max(group), min(group)) for group in groups.values()]
    return [
        (slow_name, quick_name)
        for (slow, slow_name), (quick, quick_name) in extremes
        if slow > max(_RATIO * quick, _LEAST_MICROSECONDS)
    ]
