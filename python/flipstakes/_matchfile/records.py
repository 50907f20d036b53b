"""What a result file holds, and the checks on what is read from one."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, Self

FORMAT = "flipstakes-match"
VERSION = 1
MAX_PLAYERS = 64
FINISHED = "finished"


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

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, line: dict[str, Any]) -> Self:
        if (version := _field(line, "version", int)) > VERSION:
            raise ValueError(f"it is in version {version} of the format; upgrade Flipstakes")
        names = _list(line, "names", (str,))
        size = _field(line, "table_size", int)
        if not 2 <= size <= len(names) <= MAX_PLAYERS or size not in (2, len(names)):
            raise ValueError(f"{len(names)} players cannot play at tables of {size}")
        return cls(
            game=_field(line, "game", str),
            names=names,
            identities=_list(line, "identities", (dict,), len(names)),
            table_size=size,
            gauntlet=_field(line, "gauntlet", bool),
            seed=_field(line, "seed", int),
            score_label=_field(line, "score_label", str),
            settings=_field(line, "settings", dict),
            sprt=_field(line, "sprt", dict, type(None)),
        )


class GameRecord(NamedTuple):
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
    reason: str = FINISHED
    offender: int | None = None
    """The seat whose fault ended the game."""
    detail: str | None = None

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}

    @classmethod
    def from_json(cls, line: dict[str, Any], setup: Setup) -> Self:
        size = setup.table_size
        record = cls(
            number=_field(line, "number", int),
            seats=_list(line, "seats", (int,), size),
            opening=_field(line, "opening", str),
            moves=_field(line, "moves", str),
            times_us=_list(line, "times_us", (int,)),
            points=_list(line, "points", (int, float), size),
            scores=None if line.get("scores") is None else _list(line, "scores", (int,), size),
            reason=_field(line, "reason", str),
            offender=_field(line, "offender", int, type(None)),
            detail=_field(line, "detail", str, type(None)),
        )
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


def _field(line: dict[str, Any], key: str, *types: type) -> Any:
    if type(line.get(key)) not in types:
        raise ValueError(f"`{key}` is missing or of the wrong type")
    return line.get(key)


def _list(line: dict[str, Any], key: str, types: tuple[type, ...], size: int | None = None) -> Any:
    items = _field(line, key, list)
    if not set(map(type, items)).issubset(types) or size not in (None, len(items)):
        raise ValueError(f"`{key}` has the wrong length or an item of the wrong type")
    return items
