"""Othello move generation on each instruction set."""

import json
import os
import subprocess
import sys

from benches.measure import Figure
from flipstakes import othello

DEPTH = 11


def perft_seconds(kernel):
    """None for a kernel that this CPU lacks. A process has one kernel, so each run is a new one."""
    command = [sys.executable, "-m", "flipstakes", "othello", "perft", str(DEPTH), "--json"]
    environment = os.environ | {"FLIPSTAKES_KERNEL": kernel}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return None if "runs only" in done.stderr else json.loads(done.stdout)["seconds"]


def figures():
    kernels = [kernel for kernel in ("portable", "avx2", "avx512") if perft_seconds(kernel)]
    rounds = [[perft_seconds(kernel) for kernel in kernels] for _ in range(5)]
    portable, *others = map(min, zip(*rounds, strict=True))
    for kernel, seconds in zip(kernels[1:], others, strict=True):
        detail = f"{seconds:.3f} s and {portable:.3f} s to depth {DEPTH}"
        yield Figure(f"perft speed, {kernel} / portable", portable / seconds, detail, at_least=1.7)


def test_perft(benchmark):
    benchmark(othello.perft, othello.Board(), 9)
