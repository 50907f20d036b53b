"""Elo, normalized Elo and the likelihood of superiority, from counts of pairs."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
"""The share of a pair's two points that each entry of a pentanomial stands for."""

Z_95 = NormalDist().inv_cdf(0.975)
ELO_PER_LOGIT = 400 / math.log(10)


class Estimate(NamedTuple):
    """Errors are half the width of a 95% interval; infinite where the pairs show no spread."""

    elo: float
    elo_error: float
    normalized_elo: float
    normalized_elo_error: float
    los: float


class Rating(NamedTuple):
    """With the ends of its 95% interval. Where it rests on a sweep, one of them is infinite."""

    elo: float
    low: float
    high: float


def elo_of(share: float) -> float:
    if not 0 < share < 1:
        return math.copysign(math.inf, share - 0.5)
    return ELO_PER_LOGIT * math.log(share / (1 - share))


def elo_error(share: float, share_error: float) -> float:
    if not 0 < share < 1:
        return math.inf
    if share_error < share < 1 - share_error:
        return (elo_of(share + share_error) - elo_of(share - share_error)) / 2
    # One end of the interval has no Elo, so follow the slope at the estimate.
    return ELO_PER_LOGIT * share_error / (share * (1 - share))


def mean_and_variance(weights: Sequence[float]) -> tuple[float, float]:
    """Of a pair's score, given how often each of `PAIR_SCORES` occurs."""
    total = sum(weights)
    outcomes = list(zip(weights, PAIR_SCORES, strict=True))
    mean = sum(weight * score for weight, score in outcomes) / total
    return mean, sum(weight * (score - mean) ** 2 for weight, score in outcomes) / total


def estimate(pentanomial: Sequence[int]) -> Estimate:
    """The first player's lead, from at least one pair."""
    pairs = sum(pentanomial)
    mean, variance = mean_and_variance(pentanomial)
    lead = mean - 0.5
    normalized_error = 2 * ELO_PER_LOGIT * Z_95 / math.sqrt(2 * pairs)
    if variance == 0:
        # Every pair ended alike. A sign test with a flat prior still says who is stronger.
        sign = (lead > 0) - (lead < 0)
        los = 0.5 + sign * (0.5 - 0.5 ** (pairs + 1))
        return Estimate(elo_of(mean), math.inf, sign * math.inf if sign else 0.0, math.inf, los)
    standard_error = math.sqrt(variance / pairs)
    return Estimate(
        elo=elo_of(mean),
        elo_error=elo_error(mean, Z_95 * standard_error),
        normalized_elo=2 * ELO_PER_LOGIT * lead / math.sqrt(2 * variance),
        normalized_elo_error=normalized_error,
        los=NormalDist().cdf(lead / standard_error),
    )
