"""Ratings for any number of players: the Bradley-Terry model, with errors from the pairs."""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from flipstakes.arena.stats.elo import ELO_PER_LOGIT, Z_95, Rating

_Matrix: TypeAlias = NDArray[Any]


def ratings(
    players: int,
    pairings: Mapping[tuple[int, int], Mapping[float, float]],
    anchor: int | None = None,
) -> list[Rating]:
    """Each player's Elo against `anchor`, or else against the average of the field.

    `pairings` counts the rounds of two players by the share of the points that the first took.
    Where some players won every game against the others, no gap between the two groups is too
    large to believe. The anchor's group, or else the largest, is then the field, and the players
    outside it get a bound.
    """
    games, points, squares = _sums(players, pairings)
    strength, expected, added, inverse = _fit(games, points)
    # The sandwich estimate uses the spread that pairs really had, not that of coin flips. A run of
    # tied pairs shows no spread, which proves no certainty, so there coin flips stand in.
    spread = squares - 4 * expected * points + 2 * games * expected**2
    spread += added * (expected**2 + (1 - expected) ** 2) / 2
    has_only_ties = (games > 0) & np.isclose(points, games / 2) & np.isclose(squares, points)
    floor = games * expected * (1 - expected)
    spread = np.where(has_only_ties & (games > 4), np.maximum(spread, floor), spread)

    keeps_up = _closure(points > 0)
    groups = keeps_up & keeps_up.T
    off_centre = np.abs(strength - np.median(strength))
    centre = np.lexsort((off_centre, -groups.sum(1)))[0] if anchor is None else anchor
    origin = groups[centre] / groups[centre].sum() if anchor is None else np.eye(players)[anchor]
    strength, inverse = strength - origin @ strength, inverse - origin @ inverse
    errors = Z_95 * np.sqrt(np.abs(((inverse @ _laplacian(spread)) * inverse).sum(1)))
    if has_only_ties[games > 0].all():
        errors[np.arange(players) != anchor] = math.inf
    return [
        Rating(
            elo,
            elo - error if keeps_up[player, centre] else -math.inf,
            elo + error if keeps_up[centre, player] else math.inf,
        )
        for player, (elo, error) in enumerate((ELO_PER_LOGIT * np.c_[strength, errors]).tolist())
    ]


def _sums(
    players: int, pairings: Mapping[tuple[int, int], Mapping[float, float]]
) -> tuple[_Matrix, _Matrix, _Matrix]:
    """For each row's player against each column's: games, points, and squared points of pairs."""
    games, points, squares = np.zeros((3, players, players))
    for (first, second), counts in pairings.items():
        for share, count in counts.items():
            for place, won in (((first, second), 2 * share), ((second, first), 2 - 2 * share)):
                games[place] += 2 * count
                points[place] += won * count
                squares[place] += won * won * count
    return games, points, squares


def _fit(games: _Matrix, points: _Matrix) -> tuple[_Matrix, _Matrix, _Matrix, _Matrix]:
    """The strengths, the expected scores, the games that the prior adds, and the covariance.

    This is Firth's method. It adds one drawn game for each player, shared among the pairings by
    their leverage. That keeps a sweep finite, and cancels the likelihood's bias to wide gaps.
    """
    strength, added = np.zeros(len(games)), np.zeros_like(games)
    for _ in range(200):  # This is Newton's method, and the pseudo-inverse keeps the mean at zero.
        expected = 1 / (1 + np.exp(strength - strength[:, None]))
        variance = expected * expected.T
        inverse = np.linalg.pinv(_laplacian(games * variance), 1e-12, hermitian=True)
        own = np.diag(inverse)
        added = games * variance * (own + own[:, None] - 2 * inverse)
        inverse = np.linalg.pinv(_laplacian((games + added) * variance), 1e-12, hermitian=True)
        step = inverse @ (points + added / 2 - (games + added) * expected).sum(1)
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-7:
            break
    return strength, expected, added, inverse


def _laplacian(weights: _Matrix) -> _Matrix:
    return np.asarray(np.diag(weights.sum(1)) - weights)


def _closure(has_scored: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether a chain of players, each scoring against the next, leads from row to column."""
    reaches = has_scored | np.eye(len(has_scored), dtype=np.bool_)
    for middle in range(len(reaches)):
        reaches |= np.outer(reaches[:, middle], reaches[middle])
    return reaches
