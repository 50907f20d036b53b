"""What the referees of both games share: one worker's running players, and batches of games."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import ExitStack
from time import perf_counter
from typing import Any, Generic, NamedTuple, TypeVar

from flipstakes._matchfile import GameRecord
from flipstakes._players import Fault, PlayerConfig

P = TypeVar("P")


class Fixture(NamedTuple):
    """One game to play. With fixed limits, its result must depend on nothing else."""

    number: int
    seats: list[int]
    opening: str
    """The same for all the games of a round."""
    seed: int
    """For the players' own choices; different in every game."""


class Batch(NamedTuple):
    records: list[GameRecord]
    identities: list[dict[str, Any]]
    """Who the players were on the worker that played these games."""
    seconds: float
    start_seconds: float = 0.0
    """What a batch costs besides its games."""


class Referee(ABC, Generic[P]):
    """Keeps its players running from batch to batch, until it is closed."""

    def __init__(self, configs: Sequence[PlayerConfig[P]]) -> None:
        self._configs = configs
        self._players = [config.create() for config in configs]
        self._identities: list[dict[str, Any]] = []

    @abstractmethod
    def play(self, fixture: Fixture) -> GameRecord:
        """Plays one game. A player's `Fault` becomes its result, and is never raised."""

    def play_batch(self, fixtures: list[Fixture]) -> Batch:
        """The first call starts every player, and raises `ValueError` for one that cannot."""
        if not self._identities:
            self._identities = list(map(PlayerConfig.identify, self._configs, self._players))
        began = perf_counter()
        records = [self.play(fixture) for fixture in fixtures]
        return Batch(records, self._identities, perf_counter() - began)

    def close(self) -> None:
        """Ends every process that the players started."""
        with ExitStack() as stack:
            for player in self._players:
                stack.callback(player.close)


def forfeited(record: GameRecord, seat: int, fault: Fault) -> GameRecord:
    return record._replace(reason=fault.reason, offender=seat, detail=fault.detail)
