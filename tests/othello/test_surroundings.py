"""Real processes: Ctrl-C, the end of a program, little memory, and folders that are read-only."""

import os
import subprocess
import sys

import pytest

from flipstakes import othello

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and signals")

PRELUDE = """
import os, resource, signal, sys, threading
from flipstakes import othello
from flipstakes.cli.app import run
OVER = othello.Board.from_moves("e6f4e3f6g5d6e7f5c5")
"""


def python(script, folder=None, before=()):
    command = [*before, sys.executable, "-c", PRELUDE + script]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done


def test_a_program_ends_while_an_endless_solve_is_under_way():
    script = """
results = othello.solve_many([OVER, othello.Board(), othello.Board()], jobs=1)
print(next(results).score, flush=True)
if not os.fork():
    sys.exit()
print(os.wait()[1])
"""
    assert python(script).stdout.split() == ["-64.0", "0"]


def test_ctrl_c_ends_each_endless_command_and_leaves_no_draft(tmp_path):
    commands = [
        "solve f5 --json",
        "review f5d6 --depth 50 --html page",
        "openings --depth 50 --within 64 --out openings",
        "book build f5d6 --depth 50",
        "book grow --depth 50 --time 1000",
        "match depth=50 random --jobs 2 --out run",
    ]
    script = f"""
signal.signal(signal.SIGALRM, signal.default_int_handler)
for command in {commands}:
    run(["othello", *command.split()[: 1 + command.startswith("book")], "--help"])  # imports it
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    assert run(["othello", *command.split()]) == 130, command
"""
    said = python(script, tmp_path).stderr
    assert "Traceback" not in said
    assert "goes on from what book.sqlite now holds" in said
    assert {path.name for path in tmp_path.iterdir()} <= {"book.sqlite", "run"}


def test_too_little_memory_is_an_error_and_not_the_end_of_the_process():
    script = """
import numpy
from flipstakes.othello import batch
text, rows, engine = "f5" * 50_000_000, numpy.zeros((10**7, 2), numpy.uint64), othello.Engine()
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (30 << 20),) * 2)
for call in (
    lambda: othello.Game(text),
    lambda: batch.evaluate(rows, engine=engine),
    lambda: batch.transform_positions(rows, 1),
    lambda: batch.Batch(10**9),
):
    try:
        call()
    except (MemoryError, ValueError) as error:
        print(type(error).__name__)
"""
    assert python(script).stdout.split() == ["InvalidMoveError", *["MemoryError"] * 3]


def test_what_cannot_be_written_is_refused_before_the_work(tmp_path):
    (tmp_path / "locked.pgn").write_text("mine")
    (tmp_path / "locked.pgn").chmod(0o444)
    (folder := tmp_path / "read-only").mkdir()
    (folder / "old.pgn").touch()
    folder.chmod(0o555)
    script = """
for command in ("convert f5 --out", "review f5 --html", "openings --out", "book build f5 --book"):
    for path in ("locked.pgn", "read-only/old.pgn", "read-only/new.pgn"):
        assert run(["othello", *command.split(), path]) == 2
try:
    othello.write_games([], "locked.pgn")
except PermissionError as error:
    print(error.filename)
"""
    # Root may write anywhere, unless it gives that right up.
    rights = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = python(script, tmp_path, rights)
    folder.chmod(0o755)
    assert (done.stderr.count("permission denied\n"), done.stdout) == (12, "locked.pgn\n")
    assert (tmp_path / "locked.pgn").read_text() == "mine"


def test_names_in_other_scripts_pass_through_an_ascii_locale(tmp_path):
    game = othello.Game("f5d6", headers={"Black": "Zoë", "White": "黒"})
    othello.write_games([game], tmp_path / "мои игры.pgn")
    script = """
name = os.listdir()[0]
for command in (
    ["convert", name, name + ".sgf"],
    ["review", name, "--depth=1", "--html", name + ".html"],
    ["book", "build", name, "--depth=1", "--book", name + "#?.book"],
    ["match", f"random 'name={name}' 'book={name}#?.book'", "random", "--games=2", "--out=run"],
):
    assert run(["othello", *command]) == 0
assert run(["results", "run"]) == 0
"""
    python(script, tmp_path, ["env", "LC_ALL=C", "PYTHONUTF8=0", "PYTHONCOERCECLOCALE=0"])
    assert list(othello.read_games(tmp_path / "мои игры.pgn.sgf")) == [game]
    assert "Zoë vs 黒" in (tmp_path / "мои игры.pgn.html").read_text("utf-8")
