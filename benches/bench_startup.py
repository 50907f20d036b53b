"""How soon the command line answers."""

import subprocess
import sys

from benches.measure import Figure, best_times


def python(*arguments):
    return lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def figures():
    ours, numpy = best_times(
        python("-m", "flipstakes", "--help"), python("-c", "import numpy"), rounds=10
    )
    detail = f"{ours * 1e3:.0f} ms, {numpy * 1e3:.0f} ms"
    yield Figure(
        "time of `flipstakes --help` / of importing NumPy", ours / numpy, detail, at_most=2
    )


def test_help(benchmark):
    benchmark(python("-m", "flipstakes", "--help"))
