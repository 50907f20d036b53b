"""The small values that a game shows of itself."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Roll(NamedTuple):
    horse: int
    move: int


@dataclass(frozen=True, kw_only=True)
class Seat:
    """One player's cash, sheet and horses. `Game.seats` gives these; `from_table` takes them."""

    cash: int
    bets: Mapping[int, int] = field(default_factory=dict, hash=False)
    """The dollars on each horse."""
    concessions: Collection[str] = ()
    """The marked cells: `"a1"` is the top left, `"d1"` the top right."""
    helmets: Collection[int] = ()
    jerseys: Collection[int] = ()
    horses: Collection[int] = ()
    wilds_used: int = 0
    bonuses_used: Mapping[str, int] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Score:
    """In dollars. `sets` is for helmet and jersey pairs."""

    purse: int
    bets: int
    sets: int
    cash: int
    abilities: int
    total: int


@dataclass(frozen=True)
class Prompt:
    """What a game waits for."""

    kind: str
    """`roll`, `turn`, `bonus`, `move`, `free_bet`, `free_action`, `mark` or `over`."""
    text: str
    card: int | None
    """The horse whose ability the player may decline."""
    horse: int | None
    """The horse whose bar gets a mark, or the lowest that moves without being picked."""
    amount: int
    """The dollars of a free bet, or the spaces of a move: negative for back."""
    bonuses_due: int
    """How many bonuses the player has yet to choose after this."""


@dataclass(frozen=True)
class LogEntry:
    """One roll or action."""

    seat: int
    step: str
    """Its short text, which `Game.apply` takes."""
    text: str
    effects: list[str]
    """Sentences on what followed without a choice: bars, finishers and abilities."""
