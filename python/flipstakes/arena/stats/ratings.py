"""Ratings for any number of players: the Bradley-Terry model, with errors from the pairs."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from flipstakes.arena.stats.elo import ELO_PER_LOGIT, Z_95

# Each pairing also gets one drawn game, half a pair, which keeps the rating of a sweep finite.
_PRIOR = 0.5


def ratings(
    players: int, pairings: Mapping[tuple[int, int], Mapping[float, int]], anchor: int | None = None
) -> list[tuple[float, float]]:
    """Each player's Elo against the field's average, or against `anchor`, and its 95% error.

    `pairings` counts the rounds of two players by the share of the points that the first took.
    """
    merged: defaultdict[tuple[int, int], Counter[float]] = defaultdict(Counter)
    for (first, second), counts in pairings.items():
        for share, count in counts.items():
            pair = min(first, second), max(first, second)
            merged[pair][round(share if first < second else 1 - share, 9)] += count
    pairs, points, squares = (
        np.array([sum(n * share**power for share, n in each.items()) for each in merged.values()])
        + _PRIOR * 0.5**power
        for power in range(3)
    )
    sides = np.zeros((len(merged), players))
    for row, (first, second) in zip(sides, merged, strict=True):
        row[first], row[second] = 1, -1

    def over_players(weights: NDArray[np.float64]) -> NDArray[np.float64]:
        return (sides.T * weights) @ sides

    strength = np.zeros(players)
    for _ in range(100):  # Newton's method; the pseudo-inverse keeps the mean at zero
        expected = 1 / (1 + np.exp(-sides @ strength))
        inverse = np.linalg.pinv(over_players(pairs * expected * (1 - expected)), 1e-12)
        step = inverse @ sides.T @ (points - pairs * expected)
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    # The sandwich estimate uses the spread that pairs really had, not that of coin flips. Pairs
    # that all tied show no spread, which proves no certainty, so there coin flips stand in.
    spread = squares - 2 * expected * points + pairs * expected**2
    all_tied = np.array([set(each) == {0.5} for each in merged.values()])
    spread[all_tied] = np.maximum(spread, pairs * expected * (1 - expected) / 2)[all_tied]
    if anchor is not None:
        strength, inverse = strength - strength[anchor], inverse - inverse[anchor]
    errors = Z_95 * np.sqrt(np.abs(np.diag(inverse @ over_players(spread) @ inverse.T)))
    if all_tied.all():
        errors[np.arange(players) != anchor] = math.inf
    return [
        (float(ELO_PER_LOGIT * value), float(ELO_PER_LOGIT * error))
        for value, error in zip(strength, errors, strict=True)
    ]
