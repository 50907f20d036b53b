"""What each small job costs through Python, against release 0.1.0 and the peers, in one run."""

import json
import os
import subprocess
import sys
from pathlib import Path

from benches.inputs import peers, public_data, release_python
from benches.measure import PEAK_OF_COMMAND, Figure
from flipstakes._core.longshot import kernels

JOBS = str(Path(__file__).with_name("speed_jobs.py"))
TURNS = 2
# Each job, and how many times as fast as the release it should be.
AGAINST_THE_RELEASE = {
    "evaluate": 3,
    "search": 2,
    **{f"{way}:{format}": 4 for way in ("read", "write") for format in ("pgn", "ggf", "sgf")},
    "book": 5,
    "callable_match": 2,
    "legal_actions": 5,
}
AGAINST_PEERS = {
    ("planes", "creversi_planes"): 1 / 1.5,
    ("negamax", "creversi_negamax"): 1.5,
    ("games", "creversi_games"): 1,
    ("games", "rust_reversi_games"): 1,
}


def timed(python, job, kernel):
    # NumPy's idle threads would count as processor time.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    environment |= {"FLIPSTAKES_KERNEL": kernel} if kernel else {}
    if python != sys.executable:
        environment.pop("PYTHONPATH", None)
    command = [python, "-P", JOBS, job, public_data("wthor")]
    return json.loads(subprocess.check_output(command, env=environment))


def compared(job, python, their_job, at_least, kernel=None, turns=TURNS):
    sides = [(sys.executable, job), (python, their_job)]
    runs = [[timed(*side, kernel) for side in sides] for _ in range(turns)]
    (ours, answer), (theirs, their_answer) = map(min, zip(*runs, strict=True))
    unit, scale = ("ms", 1e3) if ours >= 1e-3 else ("µs", 1e6)
    detail = f"{ours * scale:.4g} and {theirs * scale:.4g} {unit}"
    if answer != their_answer:
        detail += "; THE ANSWERS DIFFER"
    name = f"{job} {kernel or ''}".strip()
    other = "the release" if job == their_job else their_job
    return Figure(f"speed of {name} / of {other}", theirs / ours, detail, at_least=at_least)


def memory_of_a_field():
    players = [f"depth=4 name={number}" for number in range(64)]
    words = ["othello", "match", *players, "--games", "4032", "--jobs", "1"]
    done = subprocess.run(
        [sys.executable, "-c", PEAK_OF_COMMAND, *words], capture_output=True, check=True
    )
    return Figure(
        "MB for a match of 64 players at depth 4", int(done.stdout.split()[-1]) / 1024, at_most=500
    )


def figures():
    yield memory_of_a_field()
    release = release_python()
    for job, at_least in AGAINST_THE_RELEASE.items():
        yield compared(job, release, job, at_least)
    for kernel in kernels():
        yield compared("races", release, "races", 2, kernel)
    yield compared("longshot_review", release, "longshot_review", 3, turns=1)
    pythons = {"rust_reversi": sys.executable, **peers("python")}
    for (job, their_job), at_least in AGAINST_PEERS.items():
        if python := pythons.get(their_job.rpartition("_")[0]):
            yield compared(job, python, their_job, at_least)
