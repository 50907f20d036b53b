"""Prints the figures of `docs/performance.md`: `python -m benches [TOPIC... | all]`."""

import importlib
import sys
from pathlib import Path

from benches.inputs import MissingInputError
from flipstakes._core import OPTIMISED

# Each takes from a few minutes to hours, so they run only when asked for.
LONG_TOPICS = {
    "arm",
    "book",
    "book_conversion",
    "bots",
    "checkpoint",
    "clock",
    "forecast",
    "levels",
    "longshot_review",
    "master",
    "review",
    "teaching",
    "solver",
    "solver_scores",
    "solver_sizes",
    "solver_threads",
    "strength",
    "unusual_tables",
}


def verdict(figure):
    value, least, most = figure.value, figure.at_least, figure.at_most
    bounds = [(f">= {least:g}", value >= least)] if least is not None else []
    bounds += [(f"<= {most:g}", value <= most)] if most is not None else []
    if not bounds:
        return ""
    is_met = all(holds for _, holds in bounds)
    return f"{'met' if is_met else 'NOT MET'}: {', '.join(text for text, _ in bounds)}"


def report(topic):
    print(topic, flush=True)
    try:
        for figure in importlib.import_module(f"benches.bench_{topic}").figures():
            line = f"  {figure.name:<56} {figure.value:7.2f}  {verdict(figure):<16} {figure.detail}"
            print(line.rstrip(), flush=True)
    except MissingInputError as error:
        print(f"  skipped: {error}")


def main(wanted):
    files = Path(__file__).parent.glob("bench_*.py")
    topics = sorted(path.stem.removeprefix("bench_") for path in files)
    if set(wanted) - {"all", *topics}:
        sys.exit(f"the topics are: {', '.join(topics)}; or all")
    if not OPTIMISED:
        print("warning: this build has debug checks; scripts/bench makes a release build")
    quick = [topic for topic in topics if topic not in LONG_TOPICS]
    for topic in [*quick, *sorted(LONG_TOPICS)] if "all" in wanted else wanted or quick:
        report(topic)


if __name__ == "__main__":
    main(sys.argv[1:])
