"""Runs any game's match: hands out batches, and stores and counts games in schedule order.

As the order never depends on who finished first, a result file is always the start of the
schedule, an SPRT cannot favour quick games, and memory does not grow with the match.
"""

import time
import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import asdict
from functools import partial
from pathlib import Path

from flipstakes._matchfile import Setup, Writer
from flipstakes._support.arguments import MAX_JOBS, whole_number
from flipstakes._support.files import StrPath, check_writable
from flipstakes._support.pool import awaited, in_order, usable_cores
from flipstakes._support.seeds import derive_seed
from flipstakes._support.text import counted
from flipstakes._support.workers import Local, Workers, open_workers
from flipstakes.arena.contest import Contest
from flipstakes.arena.referee import Batch, Fixture
from flipstakes.arena.schedule import Schedule
from flipstakes.arena.standings import Standings
from flipstakes.arena.stats.sprt import Sprt
from flipstakes.arena.tally import Tally

MAX_GAMES = 10**9
DEFAULT_DEALS = 50

_BATCH_SECONDS = 0.1
_MAX_BATCH = 1000
_SECONDS_BETWEEN_REPORTS = 0.2


def run(
    contest: Contest,
    *,
    games: int | None = None,
    seed: int = 0,
    gauntlet: bool = False,
    sprt: Sprt | None = None,
    out: StrPath | None = None,
    log: StrPath | None = None,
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
    jobs = None if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
    if contest.timed_threads and jobs is not None and executor is None and cluster is None:
        jobs = _jobs_that_fit(jobs, contest.timed_threads)
    referee = partial(contest.referee, log=None if log is None else _log_folder(log))

    with ExitStack() as stack:
        local: Local = "caller" if jobs in (None, 1) else "processes"
        workers = stack.enter_context(open_workers(referee, local, jobs, executor, cluster))
        stack.callback(workers.drain)  # No player may outlive the match.
        first = awaited(workers.submit("play_batch", []))
        setup = Setup(
            game=contest.game,
            names=contest.names,
            identities=[
                {key: value for key, value in identity.items() if not key.startswith("_")}
                for identity in first.identities
            ],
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

        warned: set[str] = set()
        _warn_once(first, warned)

        def fixture(number: int) -> Fixture:
            opening = contest.opening(schedule.deal(number, contest.openings or MAX_GAMES))
            return Fixture(number, schedule.seats(number), opening, derive_seed(seed, number))

        def report() -> None:
            if on_progress:
                on_progress(tally.standings(), games)

        report()
        numbers = range(0) if tally.is_decided() else range(tally.games, games or MAX_GAMES)
        fresh_games = (contest.openings or MAX_GAMES) * schedule.games_per_deal
        last_report = time.monotonic()
        try:
            batches = _batches(workers, numbers, fixture, contest.batch_size)
            for batch in stack.enter_context(closing(batches)):
                _check_players(setup.names, first, batch)
                _warn_once(batch, warned)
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


def _jobs_that_fit(jobs: int, threads: int) -> int:
    """A player that had to wait for a core would play worse, or lose on time."""
    fitting = max(1, usable_cores() // threads)
    if jobs > fitting:
        message = f"games on a clock need their own cores, so {fitting} and not {jobs} run at once"
        warnings.warn(message, stacklevel=4)
    return min(jobs, fitting)


def _batches(
    workers: Workers, numbers: range, fixture: Callable[[int], Fixture], fixed_size: int | None
) -> Generator[Batch, None, None]:
    """Plays the games and yields them in order. Each batch is sized by the last one to finish."""
    size = 1

    def fixtures(left: range) -> Iterator[list[Fixture]]:
        while left:
            # Batches shrink near the end, so that the workers finish together.
            count = max(1, min(size, len(left) // (2 * workers.slots())))
            if fixed_size:  # What a batched player sees must not depend on the workers.
                count = fixed_size - left.start % fixed_size
            yield [fixture(number) for number in left[:count]]
            left = left[count:]

    with closing(
        in_order(partial(workers.submit, "play_batch"), fixtures(numbers), workers.slots)
    ) as batches:
        for batch in batches:
            size = _next_size(batch)
            yield batch


def _next_size(batch: Batch) -> int:
    """Enough games to dwarf a batch's own cost, and few enough that progress stays live."""
    seconds = max(_BATCH_SECONDS, 20 * batch.start_seconds)
    played = len(batch.records)
    return min(int(played * seconds / max(batch.seconds, 1e-6)), 8 * played, _MAX_BATCH)


def _log_folder(log: StrPath) -> Path:
    folder = Path(log)
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"cannot log to {folder}: it is not a folder")
    return folder.absolute()


def _check_players(names: list[str], first: Batch, latest: Batch) -> None:
    for name, old, new in zip(names, first.identities, latest.identities, strict=True):
        if changed := [key.lstrip("_") for key in old | new if old.get(key) != new.get(key)]:
            raise RuntimeError(
                f"{name} changed during the match, or is not the same on every worker: "
                f"its {changed[0]} differs"
            )


def _warn_once(batch: Batch, warned: set[str]) -> None:
    for warning in batch.warnings:
        if warning not in warned:
            warned.add(warning)
            warnings.warn(warning, stacklevel=4)


def _warn_of_reuse(openings: int, games: int) -> None:
    warnings.warn(
        f"the openings ran out after {counted(games, 'game')} ({openings:,} in all) and start "
        "again; a pair that repeats an earlier one is left out of the statistics",
        stacklevel=4,
    )
