"""Where games are played: in this process, in processes of our own, or on any executor."""

import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple, Protocol

from flipstakes._matchfile.records import GameRecord
from flipstakes.arena.contest import Fixture, Referee
from flipstakes.arena.players.faults import Fault
from flipstakes.arena.players.hosted import Hosted


class Batch(NamedTuple):
    records: list[GameRecord]
    identities: list[dict[str, Any]]
    """Who the players were on the worker that played these games."""
    seconds: float
    start_seconds: float = 0.0
    """What a batch costs besides its games."""


class Workers(Protocol):
    def slots(self) -> int:
        """How many batches can be played at once."""

    def submit(self, fixtures: list[Fixture]) -> Future[Batch]: ...

    def close(self) -> None: ...


class _Station:
    """One referee, with its players kept running from batch to batch."""

    def __init__(self, make_referee: Callable[[], Referee]) -> None:
        self._referee = make_referee()
        self._identities: list[dict[str, Any]] = []

    def play(self, fixtures: list[Fixture]) -> Batch:
        self._identities = self._identities or self._referee.identify()
        began = time.perf_counter()
        records = [self._referee.play(fixture) for fixture in fixtures]
        return Batch(records, self._identities, time.perf_counter() - began)

    def close(self) -> None:
        self._referee.close()


class ThisProcess:
    def __init__(self, make_referee: Callable[[], Referee]) -> None:
        self._station = _Station(make_referee)

    def slots(self) -> int:
        return 1

    def submit(self, fixtures: list[Fixture]) -> Future[Batch]:
        played: Future[Batch] = Future()
        played.set_result(self._station.play(fixtures))
        return played

    def close(self) -> None:
        self._station.close()


class LocalProcesses:
    """Unlike `multiprocessing`, these need no `__main__` guard and die with their parent."""

    def __init__(self, make_referee: Callable[[], Referee], jobs: int) -> None:
        self._make_station = partial(_Station, make_referee)
        self._jobs = jobs
        self._threads = ThreadPoolExecutor(jobs, "flipstakes-worker")
        self._stations: dict[int, Hosted] = {}  # by the thread that waits on each
        self._lock = threading.Lock()
        self._closed = False

    def slots(self) -> int:
        return self._jobs

    def submit(self, fixtures: list[Fixture]) -> Future[Batch]:
        return self._threads.submit(self._play, fixtures)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            stations = list(self._stations.values())
        for station in stations:
            station.interrupt()
        for station in stations:
            station.close()
        self._threads.shutdown(cancel_futures=True)

    def _play(self, fixtures: list[Fixture], retries: int = 1) -> Batch:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise RuntimeError("the match is over")
            if thread not in self._stations:
                self._stations[thread] = Hosted(self._make_station, output_limit=None)
            station = self._stations[thread]
        try:
            batch: Batch = station.call("play", fixtures, timeout=None)
        except Fault as fault:
            station.close()
            with self._lock:
                del self._stations[thread]
            if not retries:
                raise RuntimeError(f"a worker process {fault.detail}") from None
            return self._play(fixtures, retries - 1)
        return batch


class OnExecutor:
    """Nothing tells an executor's workers that a match is over, so each batch ends its players."""

    def __init__(
        self, make_referee: Callable[[], Referee], executor: Executor, slots: Callable[[], int]
    ) -> None:
        self._pickled_referee = pickle.dumps(make_referee)
        self._executor = executor
        self._submitted: list[Future[Batch]] = []
        self._slots = slots

    def slots(self) -> int:
        return self._slots()

    def submit(self, fixtures: list[Fixture]) -> Future[Batch]:
        future = self._executor.submit(_play_alone, self._pickled_referee, fixtures)
        self._submitted = [*(each for each in self._submitted if not each.done()), future]
        return future

    def close(self) -> None:
        wait([future for future in self._submitted if not future.cancel()])


def _play_alone(pickled_referee: bytes, fixtures: list[Fixture]) -> Batch:
    began = time.perf_counter()
    with closing(_Station(pickle.loads(pickled_referee))) as station:
        batch = station.play(fixtures)
    return batch._replace(start_seconds=time.perf_counter() - began - batch.seconds)
