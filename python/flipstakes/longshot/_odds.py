"""The odds of a race, and how they are shown."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from flipstakes._support.text import html_table

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

_HEADER = ("Horse", "1st", "2nd", "3rd", "$1 returns", "Purse")
_BAR_WIDTH = 30
_BLOCKS = "█▓░"


class HorseFigures:
    """What both kinds of odds tell of the horses."""

    places: NDArray[float64]
    bet_value: NDArray[float64]
    owner_value: NDArray[float64]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {name: v.tolist() if hasattr(v, "tolist") else v for name, v in vars(self).items()}


@dataclass(frozen=True, eq=False)
class Odds(HorseFigures):
    """How a race ends if no player acts again. Row 0 is horse 1; errors are standard errors."""

    places: NDArray[float64]
    """Shape (8, 3): the chance of 1st, 2nd and 3rd."""
    error: NDArray[float64]
    bet_value: NDArray[float64]
    """Shape (8,): what $1 on each horse returns on average, refunds included."""
    bet_error: NDArray[float64]
    owner_value: NDArray[float64]
    """Shape (8,): the purse that each horse wins for its owner on average."""
    owner_error: NDArray[float64]
    races: int
    seconds: float

    @classmethod
    def _from_figures(
        cls, figures: list[list[tuple[float, float]]], races: int, seconds: float
    ) -> Self:
        import numpy as np

        means, errors = np.array(figures).transpose(2, 0, 1)
        columns = (slice(0, 3), 3, 4)
        places, bet, owner = ((means[:, c].copy(), errors[:, c].copy()) for c in columns)
        return cls(*places, *bet, *owner, races, seconds)

    def _caption(self) -> str:
        return (
            f"{self.races:,} races; assumes no further player actions. Standard errors are at most "
            f"{self.error.max():.2%} and ${self.bet_error.max():.3f} a $1."
        )

    def __str__(self) -> str:
        """The table, with a bar for each horse."""
        return diagram(self) + "\n" + self._caption().replace(". ", ".\n")

    def _repr_html_(self) -> str:
        return html_table(rows(self), self._caption())


def rows(odds: HorseFigures) -> list[tuple[str, ...]]:
    figures = enumerate(zip(odds.places, odds.bet_value, odds.owner_value, strict=True), 1)
    return [
        _HEADER,
        *(
            (str(horse), *(f"{chance:.1%}" for chance in chances), f"${bet:.2f}", f"${purse:.2f}")
            for horse, (chances, bet, purse) in figures
        ),
    ]


def diagram(odds: HorseFigures) -> str:
    bars = ["  ".join(f"{block} {name}" for block, name in zip(_BLOCKS, _HEADER[1:], strict=False))]
    for chances in odds.places:
        ends = [0, *(round(total * _BAR_WIDTH) for total in chances.cumsum())]
        bars.append("".join(block * (ends[n + 1] - ends[n]) for n, block in enumerate(_BLOCKS)))
    return "\n".join(
        "{:>5} {:>6} {:>6} {:>6} {:>11} {:>7}  {}".format(*row, bar).rstrip()
        for row, bar in zip(rows(odds), bars, strict=True)
    )
