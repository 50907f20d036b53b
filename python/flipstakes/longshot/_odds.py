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


@dataclass(frozen=True, eq=False)
class Odds:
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

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {name: v.tolist() if hasattr(v, "tolist") else v for name, v in vars(self).items()}

    def _rows(self) -> list[tuple[str, ...]]:
        return [
            (str(horse), *(f"{chance:.1%}" for chance in chances), f"${bet:.2f}", f"${purse:.2f}")
            for horse, (chances, bet, purse) in enumerate(
                zip(self.places, self.bet_value, self.owner_value, strict=True), 1
            )
        ]

    def _caption(self) -> str:
        return (
            f"{self.races:,} races; assumes no further player actions. Standard errors are at most "
            f"{self.error.max():.2%} and ${self.bet_error.max():.3f} a $1."
        )

    def __str__(self) -> str:
        """The table, with a bar for each horse."""
        key = "  ".join(
            f"{block} {name}" for block, name in zip(_BLOCKS, _HEADER[1:], strict=False)
        )
        bars = [key]
        for chances in self.places:
            ends = [0, *(round(total * _BAR_WIDTH) for total in chances.cumsum())]
            bars.append("".join(block * (ends[n + 1] - ends[n]) for n, block in enumerate(_BLOCKS)))
        lines = [
            "{:>5} {:>6} {:>6} {:>6} {:>11} {:>7}  {}".format(*row, bar).rstrip()
            for row, bar in zip([_HEADER, *self._rows()], bars, strict=True)
        ]
        return "\n".join([*lines, self._caption().replace(". ", ".\n")])

    def _repr_html_(self) -> str:
        return html_table([_HEADER, *self._rows()], self._caption())
