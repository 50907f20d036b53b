"""The small, frozen values that the crate gives of editions, races, games and their analysis."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from flipstakes._core.longshot import Action


@dataclass(frozen=True)
class Card:
    """A horse's card. `marks` are printed on its bar, and `text` is its ability in words."""

    name: str
    horse: int
    cost: int
    marks: tuple[int, ...]
    text: str


@dataclass(frozen=True)
class StartingCard:
    """Dollars on horses, and cells such as `"b3"`, that a player starts with."""

    name: str
    bets: Mapping[int, int] = field(hash=False)
    concessions: tuple[str, ...]


@dataclass(frozen=True)
class BonusBoxes:
    """How often a player may take a bonus, and its dollars or spaces."""

    boxes: int
    amount: int


@dataclass(frozen=True)
class SoloSheet:
    """How the rival of the one-player game starts, and what it does with the rolled horse."""

    name: str
    cash: int
    bets: Mapping[int, int] = field(hash=False)
    otherwise: int
    """The dollars that it gains when it cannot pay for its action, or that is closed."""
    actions: Mapping[int, tuple[str, ...]] = field(hash=False)
    """For a face of the movement die, the action for each of horses 1 to 8, such as `"bet 2"`."""
    extra_cash: Mapping[str, int] = field(default_factory=dict, hash=False)
    """What the difficulties `easy` and `hard` add to `cash`."""


class Track(NamedTuple):
    finish: int
    no_bet: int
    movement_die: tuple[int, ...]
    distances: tuple[int, ...] | None = None


class Money(NamedTuple):
    start: int
    max_bet: int
    refund: int
    pair: int
    purses: tuple[int, ...]
    odds: tuple[tuple[int, ...], ...]


class RaceLayout(NamedTuple):
    positions: tuple[int, ...]
    marks: dict[int, tuple[int, ...]]
    finished: tuple[int, ...]


class Roll(NamedTuple):
    """The two dice of a round: which horse moves, and how far."""

    horse: int
    move: int


@dataclass(frozen=True, kw_only=True)
class Seat:
    """One player's cash, sheet and horses. `Game.seats` gives these; `from_table` takes them.

    `bets` maps horses to dollars, and `concessions` lists the marked cells. `helmets`, `jerseys`
    and `horses` list horses by number. `wilds_used` is a count, and `bonuses_used` has a count for
    each bonus by name.
    """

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
    """`roll`, `turn`, `bonus`, `move`, `free_bet`, `free_action`, `buy`, `mark` or `over`."""
    text: str
    card: int | None
    """The horse whose ability the player may decline."""
    horse: int | None
    """The horse whose bar gets a mark, or the lowest that moves without being picked."""
    amount: int
    """The dollars of a free bet, the percent off a horse, or a move's spaces: negative for back."""
    bonuses_due: int
    """How many bonuses the player has yet to choose after this."""


@dataclass(frozen=True)
class LogEntry:
    """One roll, action or correction."""

    seat: int
    step: str
    """Its short text, which `Game.apply` takes."""
    text: str
    effects: list[str]
    """Sentences on what followed without a choice: bars, finishers, the rival and abilities."""


@dataclass(frozen=True)
class BalanceGroup:
    """The players with one seat, horse, card or starting card. With no games, figures are NaN."""

    name: str
    games: int
    win_share: float
    win_error: float
    """The standard error of `win_share`."""
    money: float
    """Their mean final score."""
    worth: float | None = None
    """Only for a card: the dollars that its ability adds to its owner's lead over the rivals."""
    worth_error: float | None = None
    bought: float | None = None
    """Only for a horse or a card: of the games with it in the market, the share in which
    a player paid for it. The other owners got it by a bonus."""


@dataclass(frozen=True)
class BalanceChange:
    """One figure of one group in the edition `against`, less that in the first edition."""

    group: str
    """`seat`, `horse`, `card` or `starting_card`."""
    name: str
    figure: str
    """`bought`, `win_share`, `money` or `worth`."""
    change: float
    error: float
    """The standard error of `change`, from the pairs of games with the same deal and dice."""
    exceeds_noise: bool
    """Whether the change is more than three errors, which luck alone makes of one in 300."""


@dataclass(frozen=True)
class Decision:
    """One choice in a review."""

    step: int
    """Its index in the game's `history`."""
    round: int
    seat: int
    action: Action
    text: str
    best: Action
    best_text: str
    loss: float
    """The chance to win that `action` gave up against `best`."""
    dollars: float
    """The lead over the average rival that it gave up. It is 0 if `best` brings less."""


@dataclass(frozen=True)
class RollLuck:
    """One roll in a review."""

    step: int
    round: int
    horse: int
    move: int
    luck: list[float]
    """For each seat, its chance to win after this roll, less the average over all rolls."""


@dataclass(frozen=True)
class SeatReview:
    """One seat's totals in a review."""

    name: str
    decisions: int
    loss: float
    """A seat can lose no more chance than it has or is given, however badly it plays."""
    luck: float
    dollars: float
    """The lead that it gave up, which has no such limit."""
    error_rate: float
    """The mean loss of the decisions that it made with a chance of 5% to 95%, or 0 with none."""


class AdviceFigures(NamedTuple):
    win_chance: float
    win_error: float
    money: float
    money_error: float
    playouts: int
    group: int
    pointless: bool
    gains: dict[str, float]
    later: float
    changes: tuple[float, ...]


class ForecastFigures(NamedTuple):
    places: tuple[tuple[float, ...], ...]
    bet_value: tuple[float, ...]
    owner_value: tuple[float, ...]
    win_chances: tuple[float, ...]
    money: tuple[float, ...]
    playouts: int
