"""Fixtures for every test: the public data, and the command line."""

import ctypes
import io
import json
import os
import shutil
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from flipstakes._support import spares
from flipstakes.cli.app import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell tells a background job to ignore Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if sys.platform == "win32":
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)


@pytest.fixture(scope="session")
def data():
    """The folder of public games and problems, which is not part of the repository."""
    beside_checkout = Path(__file__).resolve().parents[2] / "shared" / "data"
    folder = Path(os.environ.get("FLIPSTAKES_TEST_DATA", beside_checkout))
    if not folder.is_dir():
        missing = f"no public test data in {folder}; FLIPSTAKES_TEST_DATA names its folder"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    return folder


@pytest.fixture(autouse=True)
def saves(tmp_path_factory, monkeypatch):
    """The folder of saved games, so that no test writes to the user's own."""
    folder = tmp_path_factory.getbasetemp() / f"saves-{os.urandom(6).hex()}"
    monkeypatch.setenv("FLIPSTAKES_SAVES", str(folder))
    return folder


@pytest.fixture(autouse=True)
def _no_spare_processes():
    """Each test starts its own workers, and leaves none."""
    yield
    spares.close_all()


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium. Playwright's event loop would disturb the tests of other modules."""
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield chromium
        chromium.close()


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        """The one strict JSON document of a command that succeeded."""
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)

    @property
    def refusal(self):
        """The one line of a command that refused its input."""
        assert (self.status, self.out) == (2, ""), self.err
        (line,) = self.err.splitlines()
        assert line.startswith("error: ")
        return line


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs `flipstakes` in this process: `cli("othello", "perft", 3, "--json").json`."""

    def call(*arguments, stdin=""):
        typed = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(typed))))
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Finished(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def flipstakes_command():
    """The start of a command line that runs `flipstakes` as a real process."""
    return [sys.executable, "-m", "flipstakes"]
