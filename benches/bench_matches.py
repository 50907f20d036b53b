"""What the match runner costs in time and memory, and how it scales."""

import json
import tempfile
from pathlib import Path

from benches.measure import Figure, run_command
from flipstakes import arena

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


def figures():
    yield from overhead_and_scaling()
    yield from memory()


def test_random_games(benchmark):
    benchmark(arena.match, ["random", "random"], games=2000)
