"""What the referees of both games share: one worker's running players, and batches of games."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Any, Generic, NamedTuple, TypeVar

from flipstakes._matchfile import GameRecord
from flipstakes._players import Fault, Log, Monitor, PlayerConfig, log_file
from flipstakes._support.stopwatch import ticking
from flipstakes.arena.unfit import CAUSES, UnfitPlayersError, created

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
    warnings: list[str]
    seconds: float
    start_seconds: float
    """What it cost to start the players, if this batch did."""


class Referee(ABC, Generic[P]):
    """Keeps its players running from batch to batch, until it is closed."""

    def __init__(self, configs: Sequence[PlayerConfig[P]], log: Path | None = None) -> None:
        self._configs = configs
        self._players = [created(config) for config in configs]
        self._identities: list[dict[str, Any]] = []
        self._monitors = []
        with ExitStack() as stack:
            for number, (config, player) in enumerate(zip(configs, self._players, strict=True), 1):
                own = Log(log_file(log, number, config.name)) if log else None
                if own:
                    stack.callback(own.close)
                self._monitors.append(monitor := Monitor(config.name, own))
                player.attach(monitor)
                stack.callback(player.close)
            self._open = stack.pop_all()

    @abstractmethod
    def play(self, fixture: Fixture) -> GameRecord:
        """Plays one game. A player's `Fault` becomes its result, and is never raised."""

    def play_batch(self, fixtures: list[Fixture]) -> Batch:
        """The first call starts every player, and raises for those that cannot."""
        asked = perf_counter()
        with ticking():
            if not self._identities:
                self._identities = self._identify(has_begun=bool(fixtures))
            began = perf_counter()
            try:
                records = self._play_all(fixtures)
            finally:  # A file that changed also explains any other error.
                for monitor in self._monitors:
                    monitor.check()
        warnings = [warning for monitor in self._monitors for warning in monitor.warnings]
        return Batch(records, self._identities, warnings, perf_counter() - began, began - asked)

    def close(self) -> None:
        """Ends every process that the players started."""
        self._open.close()

    def _identify(self, has_begun: bool) -> list[dict[str, Any]]:
        identities, causes = [], dict[str, Exception]()
        for config, player in zip(self._configs, self._players, strict=True):
            try:
                identities.append(config.identify(player))
            except CAUSES as error:
                if has_begun:  # It is too late to leave anyone out.
                    raise
                causes[config.name] = error
        if causes:
            raise UnfitPlayersError(causes)
        return identities

    def _play_all(self, fixtures: list[Fixture]) -> list[GameRecord]:
        records = []
        for fixture in fixtures:
            self._log_start(fixture)
            records.append(self._logged(self.play(fixture)))
        return records

    def _logs(self, seats: list[int], number: int) -> list[Log]:
        """Each seat's log, set to that game; or none."""
        logs = [log for player in seats if (log := self._monitors[player].log)]
        for log in logs:
            log.game = str(number + 1)
        return logs

    def _log_start(self, fixture: Fixture) -> None:
        for seat, log in enumerate(self._logs(fixture.seats, fixture.number)):
            names = " v ".join(self._configs[player].name for player in fixture.seats)
            log.write("#", f"begins in seat {seat + 1} of {names}, from {fixture.opening}")

    def _logged(self, record: GameRecord) -> GameRecord:
        for seat, log in enumerate(self._logs(record.seats, record.number)):
            fault = f"forfeits ({record.reason}): it {record.detail}"
            log.write("#", fault if seat == record.offender else f"scores {record.points[seat]:g}")
            log.flush()
        return record


def forfeited(record: GameRecord, seat: int, fault: Fault) -> GameRecord:
    return replace(record, reason=fault.reason, offender=seat, detail=fault.detail)
