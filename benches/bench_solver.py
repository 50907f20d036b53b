"""FFO 40 to 59 on one thread and on two, and beside Edax and Zebra.

Each peer runs in the folder of its binary, where its data must be. Programs on one thread are
compared by processor time, which leaves out what a virtual machine's host takes away; threads are
compared by the clock.
"""

import math
import re
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benches.inputs import peers, public_data
from benches.measure import Figure
from flipstakes import othello

HASH_MB = 512
# Published for Edax 4.5.5 on all threads of an i9-11900K, so it includes some waste from threads.
EDAX_NODES = 26.17e9
EDAX_SAMPLE = 5
# Zebra is stopped after so many times our time.
PATIENCE = 3.1


class Cost(NamedTuple):
    clock: float
    processor: float
    nodes: int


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
        print(f"    {number} {result.seconds:8.2f} s {result.nodes / 1e6:9.1f} M nodes", flush=True)
    return Cost(clock, time.process_time() - began, nodes)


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


def edax_speed(binary, problems, folder):
    """Edax's most nodes a second on one position here. That needs no real weights."""
    file = folder / "sample.obf"
    file.write_text("".join(f"{each.board.to_text()};\n" for each in problems[:EDAX_SAMPLE]))
    done, _ = run_peer(binary, "-cpu", "-n", "1", "-l", "60", "-solve", file)
    done.check_returncode()
    return max(map(int, re.findall(rb"^ *\d+\|.*?:\S+ +\d+ +(\d+)", done.stdout, re.M)))


def zebra(binary, problems, folder, limit):
    """Zebra's processor seconds, and whether it finished within `limit` of them."""
    file = folder / "suite.scr"
    file.write_text("".join(f"{each.board.to_text()}\n" for each in problems))
    options = ["-n", "1", "-e", "0", "-h", "24", "-script", file, folder / "answers"]
    done, seconds = run_peer(binary, *options, limit=limit)
    # The system counts the limit more coarsely than it reports the time.
    if seconds < 0.98 * limit:
        done.check_returncode()
    return seconds, done.returncode == 0


def peer_figures(problems, seconds, folder):
    binaries = {name: Path(path) for name, path in peers("solvers").items()}
    if "edax" in binaries:
        speed = edax_speed(binaries["edax"], problems, folder)
        detail = f"{EDAX_NODES / speed:.0f} s at {speed / 1e6:.1f} M nodes a second"
        yield Figure("speed / an estimate of Edax's", EDAX_NODES / speed / seconds, detail, 1.1)
    if "zebra" in binaries:
        theirs, is_done = zebra(binaries["zebra"], problems, folder, PATIENCE * seconds)
        detail = f"{theirs:.0f} s" if is_done else f"a lower bound: stopped after {theirs:.0f} s"
        yield Figure("speed / Zebra's", theirs / seconds, detail, 3)


def figures():
    problems = list(othello.read_problems(public_data("obf/fforum-40-59.obf")))
    one = ours(problems, 1)
    detail = f"{one.nodes / 1e9:.2f} G nodes, {one.nodes / one.processor / 1e6:.1f} M a second"
    yield Figure("processor seconds on one thread", one.processor, detail)
    two = ours(problems, 2)
    detail = f"{two.clock:.0f} s and {one.clock:.0f} s, {two.nodes / 1e9:.2f} G nodes on two"
    yield Figure("speed of two threads / one", one.clock / two.clock, detail, 1.8)
    with tempfile.TemporaryDirectory() as folder:
        yield from peer_figures(problems, one.processor, Path(folder))
