"""What the match runner costs in time and memory, and how it scales."""

import json
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benches.measure import Figure, best_times, run_command
from flipstakes import arena
from flipstakes._support import spares

GAMES = 400


def run(*arguments):
    """The seconds and peak memory of a whole `match` command, and the seconds that moves took."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "run.jsonl")
        seconds, megabytes = run_command("othello", "match", *arguments, f"--out={out}")
        with out.open() as lines:
            thinking = sum(sum(json.loads(line).get("times_us", ())) for line in lines) / 1e6
    return seconds, megabytes, thinking


def overhead_and_scaling():
    match = ("depth=8", "depth=8", f"--games={GAMES}")
    one, _, search = run(*match)
    detail = f"{search:.1f} s of {one:.1f} s, start-up included"
    yield Figure("search / all the time of a depth=8 match", search / one, detail, at_least=0.95)
    two, *_ = run(*match, "--jobs=2")
    yield Figure("speed of two jobs / of one", one / two, f"{two:.1f} s, {one:.1f} s", at_least=1.8)


def memory():
    _, small, _ = run("random", "random", "--games=100000")
    seconds, large, _ = run("random", "random", "--games=1000000")
    detail = f"{large:.0f} MB, {small:.0f} MB; {1e6 / seconds:,.0f} games a second"
    yield Figure("memory of a million random games / of 100,000", large / small, detail, at_most=2)


def log_cost():
    with tempfile.TemporaryDirectory() as folder:
        served = f"gtp='{sys.executable} -m flipstakes othello engine --depth 8'"
        for name, player in {"built-in players": "depth=8", "GTP programs": served}.items():
            match = partial(arena.match, [player, player], games=40)
            plain, logged = best_times(match, partial(match, log=folder))
            detail = f"{logged:.2f} s, {plain:.2f} s"
            yield Figure(f"time with a log / without, {name}", logged / plain, detail, at_most=1.05)


def first_move(board):
    return board.legal_moves()[0]


def repeated_start():
    """From the call to the first report, which comes once the players have started."""

    def start(seed, jobs):
        began, reports = time.perf_counter(), []
        options = {
            "seed": seed,
            "jobs": jobs,
            "on_progress": lambda *_: reports.append(time.perf_counter()),
        }
        arena.match([first_move, first_move], games=8, **options)
        return reports[0] - began

    for jobs in (1, 2):
        spares.close_all()
        first, *later = (start(seed, jobs) for seed in range(10))
        again = statistics.median(later)
        name = f"start of a repeated match of callables / of the first, jobs={jobs}"
        yield Figure(name, again / first, f"{again:.3f} s, {first:.3f} s", at_most=1 / 3)


def figures():
    yield from overhead_and_scaling()
    yield from log_cost()
    yield from repeated_start()
    yield from memory()


def test_random_games(benchmark):
    benchmark(arena.match, ["random", "random"], games=2000)
