"""Runs any game's match: hands out batches, and stores and counts games in schedule order.

As the order never depends on who finished first, a result file is always the start of the
schedule, an SPRT cannot favour quick games, and memory does not grow with the match.
"""

import os
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import asdict

from flipstakes._matchfile.records import Setup
from flipstakes._matchfile.writer import Writer
from flipstakes._support.arguments import whole_number
from flipstakes._support.files import StrPath, check_writable
from flipstakes._support.text import counted
from flipstakes.arena.cluster import dask_workers
from flipstakes.arena.contest import Contest, Fixture
from flipstakes.arena.schedule import Schedule, derive_seed
from flipstakes.arena.standings import Standings
from flipstakes.arena.stats.sprt import Sprt
from flipstakes.arena.tally import Tally
from flipstakes.arena.workers import Batch, LocalProcesses, OnExecutor, ThisProcess, Workers

MAX_GAMES = 10**9
MAX_JOBS = 1024
DEFAULT_DEALS = 50

_BATCH_SECONDS = 0.1
_MAX_BATCH = 1000
_MAX_BATCHES_AHEAD = 32  # for each slot, while an earlier batch holds up the order
_SECONDS_BETWEEN_REPORTS = 0.2


def run(
    contest: Contest,
    *,
    games: int | None = None,
    seed: int = 0,
    gauntlet: bool = False,
    sprt: Sprt | None = None,
    out: StrPath | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    cluster: str | None = None,
    on_progress: Callable[[Standings, int | None], object] | None = None,
) -> Standings:
    """Plays `contest`; `arena.match` explains the arguments."""
    seed = whole_number("seed", seed, 0, 2**64 - 1)
    schedule = Schedule(len(contest.names), contest.table_size, gauntlet)
    if games is not None:
        games = whole_number("games", games, 1, MAX_GAMES)
    elif sprt is None:
        games = DEFAULT_DEALS * schedule.games_per_deal
    if sprt and len(contest.names) != 2:
        raise ValueError(f"an SPRT compares two players, not {len(contest.names)}")
    if out is not None:
        check_writable(out)

    with ExitStack() as stack:
        workers = stack.enter_context(_workers(contest, jobs, executor, cluster))
        setup = Setup(
            game=contest.game,
            names=contest.names,
            identities=workers.submit([]).result().identities,
            table_size=contest.table_size,
            gauntlet=bool(gauntlet),
            seed=seed,
            score_label=contest.score_label,
            settings=contest.settings,
            sprt=asdict(sprt) if sprt else None,
        )
        tally = Tally(setup)
        writer = None
        if out is not None:
            writer = stack.enter_context(closing(Writer(out)))
            writer.resume(setup, tally.add)

        def fixture(number: int) -> Fixture:
            opening = contest.opening(schedule.deal(number))
            return Fixture(number, schedule.seats(number), opening, derive_seed(seed, number))

        def report() -> None:
            if on_progress:
                on_progress(tally.standings(), games)

        report()
        numbers = range(0) if tally.is_decided() else range(tally.games, games or MAX_GAMES)
        fresh_games = (contest.openings or MAX_GAMES) * schedule.games_per_deal
        last_report = time.monotonic()
        try:
            for batch in _batches(workers, numbers, fixture):
                _check_players(setup, batch)
                counted_now = tally.add_until_decided(batch.records)
                if writer:
                    writer.append(counted_now)
                if contest.openings and tally.games > fresh_games:
                    _warn_of_reuse(contest.openings, fresh_games)
                    fresh_games = MAX_GAMES
                if tally.is_decided():
                    break
                if time.monotonic() - last_report >= _SECONDS_BETWEEN_REPORTS:
                    report()
                    last_report = time.monotonic()
        except KeyboardInterrupt:
            report()
            raise
        report()
        return tally.standings()


def _workers(
    contest: Contest, jobs: int | None, executor: Executor | None, cluster: str | None
) -> AbstractContextManager[Workers]:
    if jobs is not None:
        jobs = whole_number("jobs", jobs, 1, MAX_JOBS)
    if cluster is not None:
        if executor is not None:
            raise ValueError("give a cluster or an executor, not both")
        return dask_workers(contest.referee, cluster)
    if executor is not None:
        return closing(OnExecutor(contest.referee, executor, lambda: jobs or os.cpu_count() or 1))
    if jobs is None or jobs == 1:
        return closing(ThisProcess(contest.referee))
    return closing(LocalProcesses(contest.referee, jobs))


def _batches(
    workers: Workers, numbers: range, fixture: Callable[[int], Fixture]
) -> Iterator[Batch]:
    """Plays the games and yields them in order, with a batch queued behind each that is running."""
    pending: deque[Future[Batch]] = deque()
    size = 1
    while numbers or pending:
        slots = workers.slots()
        running = [future for future in pending if not future.done()]
        if pending and pending[0].done():
            batch = pending.popleft().result()
            size = _next_size(batch)
            yield batch
        elif numbers and len(running) < 2 * slots and len(pending) < _MAX_BATCHES_AHEAD * slots:
            # Batches shrink near the end, so that the workers finish together.
            count = max(1, min(size, len(numbers) // (2 * slots)))
            pending.append(workers.submit([fixture(number) for number in numbers[:count]]))
            numbers = numbers[count:]
        else:
            wait(running, timeout=1, return_when=FIRST_COMPLETED)


def _next_size(batch: Batch) -> int:
    """Enough games to dwarf a batch's own cost, and few enough that progress stays live."""
    seconds = max(_BATCH_SECONDS, 20 * batch.start_seconds)
    played = len(batch.records)
    return min(int(played * seconds / max(batch.seconds, 1e-6)), 8 * played, _MAX_BATCH)


def _check_players(setup: Setup, batch: Batch) -> None:
    for name, first, now in zip(setup.names, setup.identities, batch.identities, strict=True):
        if changed := [key for key in first | now if first.get(key) != now.get(key)]:
            raise RuntimeError(f"{name} is not the same on every worker: its {changed[0]} differs")


def _warn_of_reuse(openings: int, games: int) -> None:
    warnings.warn(
        f"the openings ran out after {counted(games, 'game')} ({openings:,} in all) and start "
        "again; a pair that repeats an earlier one is left out of the statistics",
        stacklevel=4,
    )
