"""What a game gives the runner: a `Contest` that describes a match, and a `Referee` for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from flipstakes._matchfile.records import GameRecord


class Fixture(NamedTuple):
    """One game to play. With fixed limits, its result must depend on nothing else."""

    number: int
    seats: list[int]
    opening: str
    """The same for all the games of a round."""
    seed: int
    """For the players' own choices; different in every game."""


class Referee(Protocol):
    """Holds the running players of one worker, and plays games between them."""

    def identify(self) -> list[dict[str, Any]]:
        """Starts every player and returns its options, versions and checksums, as JSON values.

        Raises `ValueError`, with the player's own words, for one that cannot start.
        """

    def play(self, fixture: Fixture) -> GameRecord:
        """Plays one game. A player's `Fault` becomes its result, and is never raised."""

    def close(self) -> None:
        """Ends every process that the players started."""


@dataclass(frozen=True)
class Contest:
    game: str
    names: list[str]
    table_size: int
    """2, for a match of pairings; or the number of players, who then all sit at one table."""
    score_label: str
    settings: dict[str, Any]
    """JSON values that must be the same for a match to resume."""
    opening: Callable[[int], str]
    """The opening of each deal, from 0. It is called only in the runner's process."""
    referee: Callable[[], Referee]
    """It is pickled and sent to each worker, so keep it small."""
    openings: int | None = None
    """How many deals there are before they come round again, if they do."""
