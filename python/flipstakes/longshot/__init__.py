"""Long Shot: The Dice Game: race odds, the whole game, bots, advice, forecasts and reviews.

Horses are numbered 1 to 8, as on the table. Seats count from 0.
"""

from typing import TYPE_CHECKING

from flipstakes._core.longshot import Action, IllegalActionError, InvalidActionError
from flipstakes.longshot import _border as _border
from flipstakes.longshot._advice import Advice, advise
from flipstakes.longshot._balance import Balance, simulate
from flipstakes.longshot._bots import Bot
from flipstakes.longshot._edition import Edition
from flipstakes.longshot._forecast import Forecast, forecast
from flipstakes.longshot._game import Game
from flipstakes.longshot._odds import Odds
from flipstakes.longshot._race import Race
from flipstakes.longshot._records import (
    BalanceChange,
    BalanceGroup,
    BonusBoxes,
    Card,
    Decision,
    LogEntry,
    Prompt,
    Roll,
    RollLuck,
    Score,
    Seat,
    SeatReview,
    SoloSheet,
    StartingCard,
)
from flipstakes.longshot._review import Review, review

if TYPE_CHECKING:
    from flipstakes.longshot._batch import Batch

__all__ = [
    "Action",
    "Advice",
    "Balance",
    "BalanceChange",
    "BalanceGroup",
    "Batch",
    "BonusBoxes",
    "Bot",
    "Card",
    "Decision",
    "Edition",
    "Forecast",
    "Game",
    "IllegalActionError",
    "InvalidActionError",
    "LogEntry",
    "Odds",
    "Prompt",
    "Race",
    "Review",
    "Roll",
    "RollLuck",
    "Score",
    "Seat",
    "SeatReview",
    "SoloSheet",
    "StartingCard",
    "advise",
    "forecast",
    "review",
    "simulate",
]

# Tracebacks, help and pickles then name the public place, and the files behind it are free to move.
for _name in __all__:
    if _name in globals() and globals()[_name].__module__ != __name__:
        globals()[_name].__module__ = __name__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """`Batch` loads NumPy, so it waits until it is used."""
        if name != "Batch":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from flipstakes.longshot._batch import Batch

        return Batch

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
