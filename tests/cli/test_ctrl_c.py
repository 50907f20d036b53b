"""Ctrl-C, as the system delivers it, ends commands that would never end by themselves."""

import signal
import subprocess
import sys

import pytest

from tests.processes import Process

# It prints a line a second after it has loaded its modules, when it should be deep in its work.
READY = """
import sys, threading
from flipstakes import cli
from flipstakes.cli.app import application
application(sys.argv[1:])
threading.Timer(1, lambda: print(flush=True)).start()
cli.main()
"""
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.mark.parametrize(
    "line",
    [
        "othello solve f5",
        "othello solve two.txt --jobs 2",
        "othello solve f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7 --checkpoint log --jobs 1",
        "othello match depth=50 random --jobs 2",
        "longshot odds --races 1000000000000",
    ],
)
def test_ctrl_c_ends_an_endless_command(tmp_path, line):
    (tmp_path / "two.txt").write_text("f5\nf5d6\n")
    with Process([sys.executable, "-c", READY, *line.split()], cwd=tmp_path, **PIPES) as run:
        run.stdout.readline()
        run.press_ctrl_c()
        assert "Traceback" not in run.communicate(timeout=60)[1]
    assert run.returncode == 128 + signal.SIGINT
