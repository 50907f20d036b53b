import json
import shlex
import sys
import time
from pathlib import Path

import psutil
import pytest


@pytest.fixture(autouse=True)
def _in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def stored():
    """The games in a result file, without their times and the scores that engines reported."""

    def read(path, without=("times_us", "evaluations")):
        games = [json.loads(line) for line in Path(path).read_text().splitlines()[1:]]
        return [{key: value for key, value in game.items() if key not in without} for game in games]

    return read


@pytest.fixture
def program():
    """The description of a player that runs a command."""
    return lambda protocol, *words: f"{protocol}={shlex.quote(shlex.join(map(str, words)))}"


@pytest.fixture
def unruly(program):
    script = Path(__file__).parent / "programs" / "unruly.py"

    def describe(protocol, misdeed):
        depth = " depth=1" if protocol == "nboard" else ""
        return program(protocol, sys.executable, script, protocol, misdeed) + f" name=bad{depth}"

    return describe


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.005)

    return wait


@pytest.fixture
def all_ended():
    """Whether none of these processes runs; by default, those that `unruly.py` listed."""

    def is_running(pid):
        try:
            return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return lambda pids=None: not any(map(is_running, pids or Path("pids").read_text().split()))


@pytest.fixture
def mimic(program):
    script = Path(__file__).parent / "programs" / "mimic.py"

    def describe(protocol, kind, more="", arguments=()):
        return f"{program(protocol, sys.executable, script, kind, *arguments)} name=it {more}"

    return describe


@pytest.fixture
def heard():
    """The commands that `mimic.py` got, of those that start so."""

    def read(start=""):
        return [line for line in Path("heard").read_text().splitlines() if line.startswith(start)]

    return read
