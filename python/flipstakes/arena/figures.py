"""The outcome of a match, as data. Every error is half the width of a 95% interval."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NamedTuple


@dataclass(frozen=True)
class PlayerStanding:
    """One player's results in a match. Each error is half the width of a 95% interval."""

    __module__ = "flipstakes.arena"

    name: str
    wins: int
    draws: int
    """Games in which it shared first place."""
    losses: int
    share: float | None
    """Its share of the wins, over whole rounds that repeat no earlier one."""
    share_error: float | None
    mean_score: float | None
    """Over the games played out: the disc difference in Othello, the money in Long Shot."""
    faults: dict[str, int]
    """The games that it forfeited, by reason."""
    rating: float | None = None
    """Elo against the average of the field, for three or more in pairs, or pooled files."""
    rating_error: float | None = None
    """Infinite where the rating rests on a sweep, which gives only a bound."""
    rating_interval: tuple[float, float] | None = None
    """The two ends of the rating's 95% interval. After a sweep, the finite one is that bound."""
    seconds_per_move: float | None = field(default=None, compare=False)
    """The mean time that it took, as the referee measured it."""


@dataclass(frozen=True)
class SprtStatus:
    """An `Sprt`'s settings, and how it stands: it ends when `llr` reaches `lower` or `upper`."""

    __module__ = "flipstakes.arena"

    elo0: float
    elo1: float
    alpha: float
    beta: float
    model: str
    llr: float
    lower: float
    upper: float
    result: Literal["H0", "H1", "inconclusive"]
    """The hypothesis that was accepted, if one was."""
    decided_by_forfeits: bool = False
    """Whether the pairs without a forfeit would not have reached that verdict."""


@dataclass(frozen=True)
class Forfeit:
    """A game that `player` lost by a fault, with the fault's `reason` and its `detail`."""

    __module__ = "flipstakes.arena"

    number: int
    """The game's place in the schedule, from 0 as in the file. Text for people counts from 1."""
    player: str
    reason: str
    detail: str


class ShownGame(NamedTuple):
    """A game of Othello that the page can step through."""

    number: int
    seats: list[int]
    line: str
    offender: int | None


class Snapshot(NamedTuple):
    """Each player's share of the wins and its error, part of the way through."""

    games: int
    shares: list[tuple[float, float]]


@dataclass(frozen=True)
class Figures:
    """The results of a match. `elo` and the figures after it are for the first of two players.

    They are None for more players, and before the first pair is complete. The Elo of a sweep is
    infinite, and so is an error while every pair has scored the same.
    """

    game: str
    games: int
    players: list[PlayerStanding]
    score_label: str
    """What `mean_score` counts."""
    repeats: int
    """Rounds that repeated an earlier one move for move, which the estimates leave out."""
    forfeits: list[Forfeit]
    """The first of each reason for each player."""
    cross_table: list[list[tuple[int, int, int] | None]] | None = None
    """The wins, draws and losses of each row's player against each column's."""
    elo: float | None = None
    elo_error: float | None = None
    """Half the width of the 95% interval of `elo`."""
    normalized_elo: float | None = None
    """The lead divided by the spread of the pairs, so that matches at different limits compare."""
    normalized_elo_error: float | None = None
    los: float | None = None
    """The likelihood that the first player is the stronger."""
    pentanomial: tuple[int, ...] | None = None
    """How many pairs scored 0, ½, 1, 1½ and 2."""
    sprt: SprtStatus | None = None
    forfeited_rounds: int = 0
    """How many of the pairs or rounds in the estimates had a forfeit."""
    unequal_times: list[tuple[str, str]] = field(default_factory=list, compare=False)
    """Players that had the same limits, where the first took over 1.5 times as long a move."""
    _is_pooled: bool = field(default=False, repr=False)
    _shown: list[ShownGame] = field(default_factory=list, repr=False, compare=False)
    _history: list[Snapshot] = field(default_factory=list, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {key: value for key, value in asdict(self).items() if not key.startswith("_")}
