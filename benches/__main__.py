"""Prints the ratios of the topics that are named, or of all: `python -m benches [TOPIC...]`."""

import importlib
import sys
from pathlib import Path

from flipstakes._core import OPTIMISED


def verdict(ratio):
    if ratio.at_least is not None:
        return f"{'met' if ratio.value >= ratio.at_least else 'NOT MET'}: >= {ratio.at_least:g}"
    if ratio.at_most is not None:
        return f"{'met' if ratio.value <= ratio.at_most else 'NOT MET'}: <= {ratio.at_most:g}"
    return ""


def main(wanted):
    files = Path(__file__).parent.glob("bench_*.py")
    topics = sorted(path.stem.removeprefix("bench_") for path in files)
    if set(wanted) - set(topics):
        sys.exit(f"the topics are: {', '.join(topics)}")
    if not OPTIMISED:
        print("warning: this build has debug checks; scripts/bench makes a release build")
    for topic in wanted or topics:
        print(topic)
        for ratio in importlib.import_module(f"benches.bench_{topic}").ratios():
            line = f"  {ratio.name:<56} {ratio.value:7.2f}  {verdict(ratio):<16} {ratio.detail}"
            print(line.rstrip(), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
