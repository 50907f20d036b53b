"""Timing, and the ratio that a comparison reports."""

import math
import time
from typing import NamedTuple


class Ratio(NamedTuple):
    name: str
    value: float
    detail: str = ""
    """The two figures that were compared."""
    at_least: float | None = None
    at_most: float | None = None


def best_times(*works, rounds=5):
    """The least seconds that each of `works` took. They take turns, so noise hits all alike."""
    best = [math.inf] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            began = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - began)
    return best
