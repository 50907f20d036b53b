"""The generalized sequential probability ratio test on pairs of games."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from flipstakes._support.arguments import instance, one_of, real_number
from flipstakes._support.text import shorten
from flipstakes.arena.stats.elo import ELO_PER_LOGIT, PAIR_SCORES, mean_and_variance

_UNSEEN = 1e-3  # stands for a count of zero, so that every outcome stays possible
_TOLERANCE = 1e-10


@dataclass(frozen=True)
class Sprt:
    """A sequential test of H0, "the first player leads by `elo0`", against H1, "by `elo1`".

    `alpha` is the chance to accept H1 when H0 is true, and `beta` the chance of the opposite error.
    `model` says whether the two leads are in `"normalized"` or `"logistic"` Elo.

    Raises:
        ValueError: Unless `elo0` is below `elo1`.

    Example:
        >>> from flipstakes import arena
        >>> test = arena.Sprt(0, 10)
        >>> test.llr([5, 40, 100, 120, 35]) > test.bounds[1]  # H1 is accepted.
        True
    """

    __module__ = "flipstakes.arena"

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05
    model: Literal["normalized", "logistic"] = "normalized"

    def __post_init__(self) -> None:
        one_of("the SPRT's model", self.model, "normalized", "logistic")
        reach = 200 if self.model == "normalized" else 1000
        for name in ("elo0", "elo1"):
            self._keep(name, -reach, reach)
        for name in ("alpha", "beta"):
            self._keep(name, 1e-9, 0.49)
        if self.elo0 >= self.elo1:
            raise ValueError(f"the SPRT's elo0 ({self.elo0:g}) must be below elo1 ({self.elo1:g})")

    def _keep(self, name: str, low: float, high: float) -> None:
        """As a plain float, since a result file cannot hold NumPy's numbers."""
        number = real_number(f"the SPRT's {name}", getattr(self, name), low, high)
        object.__setattr__(self, name, number)

    @classmethod
    def parse(cls, text: str) -> "Sprt":
        """Reads `text` of the form `ELO0,ELO1[,ALPHA,BETA][,logistic]`, or raises `ValueError`."""
        words = instance("text", text, str).lower().replace(",", " ").split()
        model = words.pop() if words and words[-1] in ("normalized", "logistic") else None
        try:
            elo0, elo1, alpha, beta = map(float, words + ["0.05"] * 2 * (len(words) == 2))
        except ValueError:
            raise ValueError(
                f"an SPRT is ELO0,ELO1[,ALPHA,BETA][,logistic], such as 0,10, not {shorten(text)!r}"
            ) from None
        return cls(elo0, elo1, alpha, beta, "logistic" if model == "logistic" else "normalized")

    @property
    def bounds(self) -> tuple[float, float]:
        """The log-likelihood ratios at which H0 and H1 are accepted."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def llr(self, pentanomial: Sequence[int]) -> float:
        """Returns the log-likelihood ratio of H1 to H0.

        `pentanomial` counts the pairs of games that scored 0, ½, 1, 1½ and 2.
        """
        if len(pentanomial) != len(PAIR_SCORES):
            raise ValueError(f"pentanomial must have 5 counts, not {len(pentanomial)}")
        for count in pentanomial:
            real_number("a count of pentanomial", count, 0, 1e12)
        if not any(pentanomial):
            return 0.0
        counts = [count or _UNSEEN for count in pentanomial]
        seen = [count / sum(counts) for count in counts]
        fit = _fit_normalized if self.model == "normalized" else _fit_logistic
        fits = zip(counts, fit(seen, self.elo0), fit(seen, self.elo1), strict=True)
        return sum(count * math.log(h1 / h0) for count, h0, h1 in fits)


def _fit_logistic(seen: list[float], elo: float) -> list[float]:
    """The likeliest distribution of pair scores that has this Elo."""
    share = 1 / (1 + math.exp(-elo / ELO_PER_LOGIT))
    return _tilt(seen, [score - share for score in PAIR_SCORES])


def _fit_normalized(seen: list[float], elo: float) -> list[float]:
    """As `_fit_logistic`. This constraint depends on the answer, so iterate to a fixed point."""
    lead_in_deviations = math.sqrt(2) * elo / (2 * ELO_PER_LOGIT)
    fit = [0.2] * 5
    for _ in range(20):
        mean, variance = mean_and_variance(fit)
        step = lead_in_deviations * math.sqrt(variance) / 2
        constraint = [a - 0.5 - step * (1 + (a - mean) ** 2 / variance) for a in PAIR_SCORES]
        previous, fit = fit, _tilt(seen, constraint)
        if math.dist(previous, fit) < _TOLERANCE:
            break
    return fit


def _tilt(seen: list[float], constraint: list[float]) -> list[float]:
    """The likeliest distribution under which `constraint` has a mean of zero.

    It is `p / (1 + θf)`, where θ is the root of a falling function between two poles. Newton's
    method finds it, with bisection when a step would leave the bracket.
    """
    terms = list(zip(seen, constraint, strict=True))
    low, high, theta = -1 / max(constraint), -1 / min(constraint), 0.0
    for _ in range(100):
        value = slope = 0.0
        for p, f in terms:
            ratio = f / (1 + theta * f)
            value += p * ratio
            slope += p * ratio * ratio
        if abs(value) < _TOLERANCE**1.5:
            break
        low, high = (theta, high) if value > 0 else (low, theta)
        guess = theta + value / slope
        if guess == theta:
            break
        theta = guess if low < guess < high else (low + high) / 2
    return [p / (1 + theta * f) for p, f in terms]
