"""What a result file holds, and the checks on what is read from one."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from flipstakes._support.saves import checked, converted
from flipstakes._support.text import shorten

FORMAT = "flipstakes-match"
VERSION = 2
MAX_PLAYERS = 64
ROLL = "-"
MAX_LINE = 16 << 20
"""The set-up holds a whole edition, which JSON's escapes can make several times as long."""


@dataclass(frozen=True)
class Setup:
    """Everything that decides which games a match plays and how they are judged."""

    game: str
    names: list[str]
    identities: list[dict[str, Any]]
    """For each player, the options, versions and checksums that make it this player."""
    table_size: int
    """How many players sit at one game."""
    gauntlet: bool
    seed: int
    score_label: str
    """What the games' `scores` count."""
    settings: dict[str, Any]
    """The game's own: openings, limits, components."""
    sprt: dict[str, Any] | None
    version: int = VERSION

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": self.version, **asdict(self)}

    @classmethod
    def from_json(cls, line: dict[str, Any]) -> Self:
        setup = checked({"sprt": None, **line}, VERSION, cls)
        players, size = len(setup.names), setup.table_size
        if not 2 <= size <= players <= MAX_PLAYERS or size not in (2, players):
            raise ValueError(f"{players} players cannot play at tables of {shorten(str(size))}")
        if len(setup.identities) != players:
            raise ValueError("`identities` must have an item for each player")
        return setup


@dataclass(slots=True)
class GameRecord:
    """One game. Its lists go by seat: in Othello, Black and then White."""

    number: int
    """Its place in the schedule, from 0."""
    seats: list[int]
    """Each seat's player, as an index into the set-up's names."""
    opening: str
    moves: str
    times_us: list[int]
    """The microseconds that each of the moves took."""
    points: list[float]
    """Each seat's share of the win; they add up to 1."""
    scores: list[int] | None
    """None when the game was not played out."""
    reason: str = "finished"
    offender: int | None = None
    """The seat whose fault ended the game."""
    detail: str | None = None
    movers: str | None = None
    """The seat that made each of the moves, as a digit, or `ROLL`. Version 1 lacks it."""
    evaluations: list[float | None] | None = None
    """For each of the moves, the score that its player reported, from its own side."""

    def to_json(self) -> dict[str, Any]:
        return {key: value for key in self.__slots__ if (value := getattr(self, key)) is not None}

    @classmethod
    def from_json(cls, line: dict[str, Any], setup: Setup) -> Self:
        record, size = converted({"scores": None, **line}, cls), setup.table_size
        moves = len(record.times_us)
        lengths = dict.fromkeys(["seats", "points", "scores"], size)
        for key, length in (lengths | {"movers": moves, "evaluations": moves}).items():
            if (items := getattr(record, key)) is not None and len(items) != length:
                raise ValueError(f"`{key}` has the wrong length")
        if max(map(abs, record.times_us), default=0) > 1e18:
            raise ValueError("`times_us` is out of range")
        if not all(0 <= player < len(setup.names) for player in record.seats):
            raise ValueError("`seats` names an unknown player")
        if not all(0 <= share <= 1 for share in record.points) or not (
            abs(sum(record.points) - 1) < 1e-3
        ):
            raise ValueError("`points` must be shares that add up to 1")
        if any(abs(score) > 1e9 for score in record.scores or ()):
            raise ValueError("`scores` is out of range")
        if record.offender not in (None, *range(size)):
            raise ValueError("`offender` is not a seat")
        return record
