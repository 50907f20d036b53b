"""Solves FFO 40 to 59 beside its peers: `python -m benches.ffo FILE --edax BINARY --zebra BINARY`.

It takes from minutes to an hour, so `python -m benches` leaves it out. Each peer runs in the folder
of its binary, where its data must be. Programs on one thread are compared by processor time, which
leaves out what a virtual machine's host takes away; threads are compared by the clock.
"""

import argparse
import math
import re
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from flipstakes import othello

HASH_MB = 512
# Published for Edax 4.5.5 on all threads of an i9-11900K, so it includes some waste from threads.
EDAX_NODES = 26.17e9
EDAX_SAMPLE = 5


class Seconds(NamedTuple):
    clock: float
    processor: float


def is_right(problem, result):
    end = othello.Game(result.pv, problem.board).board
    reached = end.final_score() * (1 if problem.board.turn is othello.Color.BLACK else -1)
    scores = {result.lower, result.upper, problem.move_scores[result.move], reached}
    return scores == {problem.score} and end.is_over()


def ours(problems, threads):
    engine, clock, nodes, began = othello.Engine(threads, HASH_MB), 0, 0, time.process_time()
    for number, problem in enumerate(problems, 40):
        engine.clear()
        if not is_right(problem, result := engine.solve(problem.board)):
            raise SystemExit(f"position {number} is wrong: {result}")
        clock, nodes = clock + result.seconds, nodes + result.nodes
        print(f"  {number} {result.seconds:8.2f} s {result.nodes / 1e6:9.1f} M nodes", flush=True)
    processor = time.process_time() - began
    print(
        f"threads {threads}: {clock:.1f} s, {processor:.1f} s of processor time, "
        f"{nodes / 1e9:.2f} G nodes, {nodes / processor / 1e6:.1f} M a processor second"
    )
    return Seconds(clock, processor)


def run_peer(binary, *arguments, limit=None):
    """The finished process and its processor seconds, of which it gets at most `limit`."""

    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def set_limit():
        if limit:
            resource.setrlimit(resource.RLIMIT_CPU, (math.ceil(limit),) * 2)

    before, command = used(), [binary.resolve(), *arguments]
    done = subprocess.run(command, cwd=binary.parent, capture_output=True, preexec_fn=set_limit)
    return done, used() - before


def edax_baseline(binary, problems, folder):
    """Edax's published node count at its highest speed here. That speed needs no real weights."""
    file = folder / "sample.obf"
    file.write_text("".join(f"{each.board.to_text()};\n" for each in problems[:EDAX_SAMPLE]))
    done, _ = run_peer(binary, "-cpu", "-n", "1", "-l", "60", "-solve", file)
    done.check_returncode()
    speed = max(map(int, re.findall(rb"^ *\d+\|.*?:\S+ +\d+ +(\d+)", done.stdout, re.M)))
    print(f"Edax: {speed / 1e6:.1f} M nodes a second at best: about {EDAX_NODES / speed:.1f} s")
    return EDAX_NODES / speed


def zebra(binary, problems, folder, limit):
    """Zebra's processor seconds, and whether it finished within `limit` of them."""
    file = folder / "suite.scr"
    file.write_text("".join(f"{each.board.to_text()}\n" for each in problems))
    options = ["-n", "1", "-e", "0", "-h", "24", "-script", file, folder / "answers"]
    done, seconds = run_peer(binary, *options, limit=limit)
    # The system counts the limit more coarsely than it reports the time.
    if not limit or seconds < 0.98 * limit:
        done.check_returncode()
    return seconds, done.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="fforum-40-59.obf")
    parser.add_argument("--edax", type=Path, help="Edax's binary")
    parser.add_argument("--zebra", type=Path, help="Zebra's script solver, scrzebra")
    parser.add_argument("--patience", type=float, help="end Zebra after so many times our time")
    parser.add_argument("--threads", type=int, default=2, help="compare so many with one; 1 skips")
    options = parser.parse_args()
    problems = list(othello.read_problems(options.file))

    one = ours(problems, 1)
    with tempfile.TemporaryDirectory() as folder:
        if options.edax:
            baseline = edax_baseline(options.edax, problems, Path(folder))
            print(f"speed / the Edax baseline: {baseline / one.processor:.2f}", flush=True)
        if options.threads > 1:
            several = ours(problems, options.threads)
            print(f"speed of {options.threads} threads / one: {one.clock / several.clock:.2f}")
        if options.zebra:
            limit = options.patience and options.patience * one.processor
            seconds, is_done = zebra(options.zebra, problems, Path(folder), limit)
            over = "" if is_done else "more than "
            print(f"Zebra: {over}{seconds:.1f} s")
            print(f"speed / Zebra's: {over}{seconds / one.processor:.2f}")


if __name__ == "__main__":
    main()
