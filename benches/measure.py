"""Timing, and the figure that a measurement reports."""

import math
import time
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    detail: str = ""
    """What was compared, or the error."""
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
