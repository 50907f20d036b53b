"""What a checkpoint costs, and what a kill loses. FLIPSTAKES_FFO chooses the position: 40 to 59."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benches.inputs import MissingInputError, public_data
from benches.measure import Figure
from flipstakes import othello

HASH_MB = 256  # for each engine


class Run(NamedTuple):
    clock: float
    processor: float
    """The seconds of the command and of its workers."""


def processor_seconds(processes, latest):
    """Notes each one's time in `latest`, where it stays when the process is gone."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            latest[process] = sum(process.cpu_times()[:2])
    return sum(latest.values())


def solve(problem, *options, kill_after=None):
    """Runs the command, and checks its score unless it is killed."""
    command = [sys.executable, "-m", "flipstakes", "othello", "solve", problem.board.to_text()]
    command += ["--json", "--hash", str(HASH_MB), *map(str, options)]
    began, workers = time.perf_counter(), {}
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with psutil.Popen(command, **quiet) as run:
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                processor_seconds([run, *run.children(recursive=True)], workers)
            if kill_after and time.perf_counter() - began >= kill_after:
                run.kill()
                break
            time.sleep(0.05)
        printed = run.stdout.read()
    if not kill_after:
        (result,) = json.loads(printed)["results"]
        if not result["lower"] == result["upper"] == problem.score:
            raise AssertionError(f"the score is {problem.score}, not {result}")
    return Run(time.perf_counter() - began, sum(workers.values()))


def cost(name, whole, plain):
    detail = f"{whole.processor:.1f} s, and {whole.clock:.1f} s by the clock; plain {plain:.1f} s"
    return Figure(f"{name}: processor time to plain", whole.processor / plain, detail, at_most=2)


def redone(name, whole, parts, at_most=0.15):
    detail = " + ".join(f"{part.processor:.1f} s" for part in parts)
    share = sum(part.processor for part in parts) / whole.processor - 1
    return Figure(f"{name}: share redone after two kills", share, detail, at_most=at_most)


def new_cluster():
    try:
        import distributed
    except ImportError:
        raise MissingInputError("Dask is not installed") from None
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    return distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local)


def solve_on(cluster, problem, log, kill_after=None, loses_worker=False):
    """The processor time includes the workers', and the start of one that replaces another."""
    latest, is_over = {}, threading.Event()

    def workers():
        return [psutil.Process(each.pid) for each in cluster.workers.values() if each.pid]

    def watch(is_due=loses_worker):
        while not is_over.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                processor_seconds(workers(), latest)
                if is_due and time.perf_counter() - began >= kill_after / 2:
                    is_due = False
                    workers()[0].kill()

    before, began = processor_seconds(workers(), latest), time.perf_counter()
    (watcher := threading.Thread(target=watch)).start()
    options = "--checkpoint", log, "--cluster", cluster.scheduler_address
    try:
        done = solve(problem, *options, kill_after=kill_after)
    finally:
        is_over.set()
        watcher.join()
    return Run(done.clock, done.processor + sum(latest.values()) - before)


def process_figures(problem, plain, folder):
    def run(log, kill_after=None):
        return solve(problem, "--checkpoint", folder / log, "--jobs", 2, kill_after=kill_after)

    whole = run("unbroken")
    yield cost("two processes", whole, plain)
    parts = [run("killed", kill_after) for kill_after in (whole.clock / 3, whole.clock / 3, None)]
    yield redone("two processes", whole, parts)


def cluster_figures(problem, plain, folder):
    with new_cluster() as cluster:
        whole = solve_on(cluster, problem, folder / "dask-unbroken")
    yield cost("Dask", whole, plain)
    mishaps = [(whole.clock / 3, True), (whole.clock / 3, False), (None, False)]
    with new_cluster() as cluster:
        parts = [solve_on(cluster, problem, folder / "dask-killed", *each) for each in mishaps]
    yield redone("Dask, with a lost worker", whole, parts)
    parts = []
    for each in mishaps:
        with new_cluster() as cluster:
            parts.append(solve_on(cluster, problem, folder / "dask-restarted", *each))
    yield redone("the same, if each kill also takes the cluster", whole, parts, at_most=None)


def figures():
    number = int(os.environ.get("FLIPSTAKES_FFO", "53"))
    problems = othello.read_problems(public_data("obf/fforum-40-59.obf"))
    problem = dict(enumerate(problems, 40))[number]
    plain = solve(problem).processor
    with tempfile.TemporaryDirectory() as name:
        yield from process_figures(problem, plain, Path(name))
        yield from cluster_figures(problem, plain, Path(name))
