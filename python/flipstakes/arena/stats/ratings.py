"""Ratings for three or more players: the Bradley-Terry model, with errors from the pairs."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from flipstakes.arena.stats.elo import ELO_PER_LOGIT, PAIR_SCORES, Z_95

# Each pairing also gets one drawn game, which keeps the rating of a sweep finite.
_PRIOR = np.array([0, 0, 0.5, 0, 0])


def ratings(
    players: int, pentanomials: Mapping[tuple[int, ...], Sequence[int]]
) -> list[tuple[float, float]]:
    """Each player's Elo against the field's average, and its 95% error."""
    scores = np.array(PAIR_SCORES)
    counts = np.array(list(pentanomials.values())) + _PRIOR
    pairs, points = counts.sum(axis=1), counts @ scores
    sides = np.zeros((len(pentanomials), players))
    for row, (first, second) in zip(sides, pentanomials, strict=True):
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
    # The sandwich estimate uses the spread that pairs really had, not that of coin flips.
    spread = over_players((counts * (scores - expected[:, None]) ** 2).sum(axis=1))
    errors = Z_95 * np.sqrt(np.abs(np.diag(inverse @ spread @ inverse)))
    return [
        (float(ELO_PER_LOGIT * value), float(ELO_PER_LOGIT * error))
        for value, error in zip(strength, errors, strict=True)
    ]
