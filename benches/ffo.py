"""Solves FFO 40 to 59 beside its peers: `python -m benches.ffo FILE --edax BINARY --zebra BINARY`.

It takes from minutes to an hour, so `python -m benches` leaves it out. Each peer runs in the folder
of its binary, where its data must be. Run it on a quiet machine.
"""

import argparse
import re
import subprocess
import tempfile
import time
from pathlib import Path

from flipstakes import othello

HASH_MB = 512
# Published for Edax 4.5.5 on all threads of an i9-11900K, so it includes some waste from threads.
EDAX_NODES = 26.17e9
EDAX_SAMPLE = 5


def ours(problems, threads):
    engine, seconds, nodes = othello.Engine(threads, HASH_MB), 0, 0
    for number, problem in enumerate(problems, 40):
        engine.clear()
        result = engine.solve(problem.board)
        end = othello.Game(result.pv, problem.board).board
        sign = 1 if problem.board.turn is othello.Color.BLACK else -1
        scores = {
            result.lower,
            result.upper,
            problem.move_scores[result.move],
            sign * end.final_score(),
        }
        if scores != {problem.score} or not end.is_over():
            raise SystemExit(f"position {number} is wrong: {result}")
        seconds, nodes = seconds + result.seconds, nodes + result.nodes
        print(f"  {number} {result.seconds:8.2f} s {result.nodes / 1e6:9.1f} M nodes", flush=True)
    speed = nodes / seconds / 1e6
    print(f"threads {threads}: {seconds:.1f} s, {nodes / 1e9:.2f} G nodes, {speed:.1f} M a second")
    return seconds


def edax_baseline(binary, problems, folder):
    """Edax's published node count at its highest speed here. That speed needs no real weights."""
    file = folder / "sample.obf"
    file.write_text("".join(f"{each.board.to_text()};\n" for each in problems[:EDAX_SAMPLE]))
    command = [binary, "-n", "1", "-l", "60", "-solve", file]
    table = subprocess.run(command, cwd=binary.parent, capture_output=True, text=True, check=True)
    speed = max(map(int, re.findall(r"^ *\d+\|.*?:\S+ +\d+ +(\d+)", table.stdout, re.M)))
    print(f"Edax: {speed / 1e6:.1f} M nodes a second at best: about {EDAX_NODES / speed:.1f} s")
    return EDAX_NODES / speed


def zebra(binary, problems, folder, patience):
    """Zebra's seconds, and whether it finished within `patience` seconds."""
    file = folder / "suite.scr"
    file.write_text("".join(f"{each.board.to_text()}\n" for each in problems))
    command = [binary, "-n", "1", "-e", "0", "-h", "24", "-script", file, folder / "answers"]
    began = time.perf_counter()
    try:
        subprocess.run(
            command, cwd=binary.parent, capture_output=True, check=True, timeout=patience
        )
    except subprocess.TimeoutExpired:
        return patience, False
    return time.perf_counter() - began, True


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
            baseline = edax_baseline(options.edax.resolve(), problems, Path(folder))
            print(f"speed / the Edax baseline: {baseline / one:.2f}", flush=True)
        if options.threads > 1:
            several = ours(problems, options.threads)
            print(f"speed of {options.threads} threads / one: {one / several:.2f}", flush=True)
        if options.zebra:
            patience = options.patience and options.patience * one
            seconds, is_done = zebra(options.zebra.resolve(), problems, Path(folder), patience)
            over = "" if is_done else "more than "
            print(f"Zebra: {over}{seconds:.1f} s; speed / Zebra's: {over}{seconds / one:.2f}")


if __name__ == "__main__":
    main()
