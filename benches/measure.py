"""Timing, and the figure that a measurement reports."""

import math
import os
import subprocess
import sys
import time
from typing import NamedTuple

GAMES = int(os.environ.get("FLIPSTAKES_BENCH_GAMES", "2000"))
"""The size of each long measurement of Long Shot's bots."""

# A child's own high-water mark: `getrusage` would start from that of this process.
PEAK_OF_COMMAND = (
    "import sys; from flipstakes.cli.app import run; assert not run(sys.argv[1:]);"
    "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
)


class Figure(NamedTuple):
    name: str
    value: float
    detail: str = ""
    """What was compared, or the error."""
    at_least: float | None = None
    at_most: float | None = None


def best_times(*works, rounds=5):
    """The least seconds that each of `works` took. They take turns, so noise hits all alike."""
    best = [math.inf] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            began = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - began)
    return best


def run_command(*arguments):
    """The seconds and the peak megabytes of a whole `flipstakes` command."""
    command, began = [sys.executable, "-c", PEAK_OF_COMMAND, *arguments], time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=True)
    return time.perf_counter() - began, int(done.stdout.split()[-1]) / 1024
