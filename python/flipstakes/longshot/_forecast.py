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
from flipstakes.longshot._bots import Bots, assumption, seated, short_name
from flipstakes.longshot._game import Game

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

DEFAULT_PLAYOUTS = 96
QUICK_PLAYOUTS = 512
"""The default among `QUICK_BOTS`, whose playouts go to the end and so cure the network's faults."""
QUICK_BOTS = {"steady", "random"}


@dataclass(frozen=True, eq=False)
class Forecast(_odds.HorseFigures):
    """How a game ends if the seats play like `bots`. Row 0 is horse 1, or seat 0."""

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
    bots: tuple[str, ...] = ()
    """How it took each seat to play, as a match names a bot."""

    def __str__(self) -> str:
        return as_text(self, None)

    def _repr_html_(self) -> str:
        return html_table(_odds.rows(self), _caption(self, None)) + html_table(
            _seat_rows(self, None)
        )


def forecast(
    game: Game,
    *,
    bots: Bots = None,
    time: float | None = None,
    playouts: int | None = None,
    seed: int | None = None,
) -> Forecast:
    """Returns how `game` is likely to end for the horses and the seats, with the players acting.

    `bots` says how each seat plays: a `Bot` or its name, for all or for each. A seat with `None`
    plays like `steady`. The bots play on for `time` seconds or `playouts` times, by default 96, or
    512 if all are `steady` or `random`. A network that knows their strengths judges where each
    playout has led. A `seed` makes it repeat, unless `time` limits it.

    Example:
        >>> from flipstakes import longshot
        >>> outlook = longshot.forecast(longshot.Game(players=3, seed=1), playouts=8, seed=1)
        >>> outlook.places.shape, outlook.win_chances.shape
        ((8, 3), (3,))
    """
    import numpy as np

    native, seats = instance("game", game, Game)._native, game.players
    players = seated(bots, seats)
    assumed = tuple(map(short_name, players))
    if time is None and playouts is None:
        playouts = QUICK_PLAYOUTS if QUICK_BOTS.issuperset(assumed) else DEFAULT_PLAYOUTS
    found = _core.forecast(
        native, [bot._native for bot in players], playouts, time, seed_or_fresh(seed)
    )
    return Forecast(
        places=np.array(found.places),
        bet_value=np.array(found.bet_value),
        owner_value=np.array(found.owner_value),
        win_chances=np.array(found.win_chances[:seats]),
        money=np.array(found.money[:seats]),
        rival_money=next(iter(found.money[seats:]), None),
        playouts=found.playouts,
        bots=assumed,
    )


def as_text(found: Forecast, names: Sequence[str] | None) -> str:
    return f"{_odds.diagram(found)}\n\n{table(_seat_rows(found, names))}\n{_caption(found, names)}"


def _caption(found: Forecast, names: Sequence[str] | None) -> str:
    assumed = assumption(found.bots, seat_names(names, len(found.bots)))
    return f"A forecast from {counted(found.playouts, 'playout')}. {assumed}"


def _seat_rows(found: Forecast, names: Sequence[str] | None) -> list[tuple[str, str, str]]:
    seats = [*zip(seat_names(names, len(found.money)), found.win_chances, found.money, strict=True)]
    if found.rival_money is not None:
        seats.append((RIVAL, 1 - found.win_chances[0], found.rival_money))
    rows = ((name, f"{chance:.1%}", f"${money:.0f}") for name, chance, money in seats)
    return [("Player", "Wins", "Final money"), *rows]
