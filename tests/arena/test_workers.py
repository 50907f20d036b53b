"""The same games, wherever they are played."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from flipstakes import arena
from flipstakes._support import spares

PLAYERS = ["depth=2", "level=1", "random"]


def test_jobs_and_executors_give_the_same_games(stored):
    children = psutil.Process().children()  # multiprocessing leaves one after other tests
    arena.match(PLAYERS, games=90, seed=3, out="one")
    arena.match(PLAYERS, games=90, seed=3, out="two", jobs=2)
    with ThreadPoolExecutor(2) as threads:
        arena.match(PLAYERS, games=90, seed=3, out="threads", executor=threads)
    assert stored("one") == stored("two") == stored("threads")
    spares.close_all()
    assert set(psutil.Process().children()) <= set(children)


def test_a_worker_that_is_killed_is_replaced():
    def kill_workers(standings, _):
        if not standings.games:
            for child in psutil.Process().children():
                child.kill()

    assert arena.match(PLAYERS, games=30, jobs=2, on_progress=kill_workers) == arena.match(
        PLAYERS, games=30
    )


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ImportError, match="`cluster` extra"):
        arena.match(PLAYERS, cluster="unused")


def test_dask_with_a_worker_killed_midway(flipstakes_command, stored, wait_until):
    pytest.importorskip("distributed")
    local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(Path.cwd())}
    with ExitStack() as stack:

        def start(*command, **pipes):
            process = stack.enter_context(subprocess.Popen(command, env=environment, **pipes))
            stack.callback(process.kill)
            return process

        def dask(*arguments, log):
            output = stack.enter_context(Path(log).open("w"))
            return start(sys.executable, "-m", "dask", *arguments, *local, stderr=output)

        scheduler = dask(
            "scheduler", "--port=0", "--scheduler-file=scheduler.json", log="scheduler.log"
        )
        join = ["worker", "--scheduler-file=scheduler.json", "--nthreads=1", "--no-nanny"]
        victim, _ = (dask(*join, log=f"{name}.log") for name in "ab")
        wait_until(lambda: all("Registered to" in Path(f"{name}.log").read_text() for name in "ab"))
        address = json.loads(Path("scheduler.json").read_text())["address"]
        assert address.startswith("tcp://127.0.0.1:")

        options = ["--games=600", "--out=dask", f"--cluster={address}"]
        match = start(*flipstakes_command, "othello", "match", *PLAYERS, *options)
        wait_until(lambda: Path("dask").exists() and Path("dask").stat().st_size > 5000)
        victim.kill()
        assert Path("dask").read_text().count("\n") < 600
        assert match.wait(60) == 0

        Path("ends.txt").write_text("e6f4e3f6g5d6e7f5\n" + "-" * 6 + "XO" * 29 + " X\n")
        solve = [*flipstakes_command, "othello", "solve", "ends.txt", "--nodes=9999", "--json"]
        here, there = (
            [(each["pv"], each["nodes"]) for each in json.loads(output)["results"]]
            for output in map(subprocess.check_output, [solve, [*solve, f"--cluster={address}"]])
        )
        assert len(here) == 2
        assert here == there

        options = ["--games=999996", "--out=cut-off", f"--cluster={address}"]
        command = [*flipstakes_command, "othello", "match", *PLAYERS, *options]
        match = start(*command, stderr=subprocess.PIPE, text=True)
        wait_until(Path("cut-off").exists)
        scheduler.kill()
        errors = [
            line for line in match.communicate(timeout=60)[1].splitlines() if "Games" not in line
        ]
        assert errors == [f"error: lost contact with the Dask scheduler at {address}"]
    arena.match(PLAYERS, games=600, out="here")
    assert stored("dask") == stored("here")
