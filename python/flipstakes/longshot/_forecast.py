"""The odds that allow for what the players will do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from flipstakes._core import longshot as _core
from flipstakes._support.arguments import instance
from flipstakes._support.text import counted, html_table, table
from flipstakes.longshot import _odds
from flipstakes.longshot._arguments import RIVAL, seat_names, seed_or_fresh
from flipstakes.longshot._game import Game

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

DEFAULT_PLAYOUTS = 96


@dataclass(frozen=True, eq=False)
class Forecast(_odds.HorseFigures):
    """How a game ends if every seat plays well. Row 0 is horse 1, or seat 0."""

    places: NDArray[float64]
    """Shape (8, 3): the chance of 1st, 2nd and 3rd."""
    bet_value: NDArray[float64]
    """Shape (8,): what $1 on each horse returns on average, refunds included."""
    owner_value: NDArray[float64]
    """Shape (8,): the purse that each horse wins for its owner on average."""
    win_chances: NDArray[float64]
    """For each seat. A shared win counts as its share."""
    money: NDArray[float64]
    """For each seat, the final score to expect."""
    rival_money: float | None
    """The same for the rival of a solo game."""
    playouts: int

    def __str__(self) -> str:
        return as_text(self, None)

    def _repr_html_(self) -> str:
        return html_table(_odds.rows(self), _caption(self)) + html_table(_seat_rows(self, None))


def forecast(
    game: Game, *, time: float | None = None, playouts: int | None = None, seed: int | None = None
) -> Forecast:
    """The horses' places, and each seat's chance to win and final money, with the players acting.

    `master`'s network plays short games out for `time` seconds, or `playouts` times; with neither,
    96 times. It then judges where each has led.
    """
    import numpy as np

    if time is None and playouts is None:
        playouts = DEFAULT_PLAYOUTS
    native, seats = instance("game", game, Game)._native, game.players
    found = _core.forecast(native, playouts, time, seed_or_fresh(seed))
    return Forecast(
        places=np.array(found.places),
        bet_value=np.array(found.bet_value),
        owner_value=np.array(found.owner_value),
        win_chances=np.array(found.win_chances[:seats]),
        money=np.array(found.money[:seats]),
        rival_money=next(iter(found.money[seats:]), None),
        playouts=found.playouts,
    )


def as_text(found: Forecast, names: Sequence[str] | None) -> str:
    return f"{_odds.diagram(found)}\n\n{table(_seat_rows(found, names))}\n{_caption(found)}"


def _caption(found: Forecast) -> str:
    return f"A forecast from {counted(found.playouts, 'playout')}; allows for the players' actions."


def _seat_rows(found: Forecast, names: Sequence[str] | None) -> list[tuple[str, str, str]]:
    seats = [*zip(seat_names(names, len(found.money)), found.win_chances, found.money, strict=True)]
    if found.rival_money is not None:
        seats.append((RIVAL, 1 - found.win_chances[0], found.rival_money))
    rows = ((name, f"{chance:.1%}", f"${money:.0f}") for name, chance, money in seats)
    return [("Player", "Wins", "Final money"), *rows]
