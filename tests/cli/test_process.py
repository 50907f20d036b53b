"""The command as a real process, in unkind surroundings."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")

FULL = "error: No space left on device\n"


@pytest.fixture
def shell(flipstakes_command, tmp_path):
    def run(line, **variables):
        script = f'flipstakes() {{ {shlex.join(flipstakes_command)} "$@"; }}; {line}'
        options = {"env": os.environ | variables, "cwd": tmp_path, "stdin": subprocess.DEVNULL}
        return subprocess.run(["bash", "-c", script], capture_output=True, **options)

    return run


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("longshot edition >/dev/full", 1, FULL),
        ("--version >/dev/full", 1, FULL),
        ("longshot edition >&-", 0, ""),
        ("longshot play Ann Bob <&-", 0, ""),
        ("longshot odds --races 0 2>&-", 2, ""),
        ("longshot odds --races 0 2>/dev/full", 2, ""),
    ],
)
def test_closed_and_full_streams(shell, line, status, said):
    done = shell(f"flipstakes {line}")
    assert (done.returncode, done.stderr.decode()) == (status, said)
    assert b"error" not in done.stdout


@pytest.mark.parametrize("line", ["--help", "--version", "longshot edition --json"])
def test_a_reader_that_has_left(flipstakes_command, line):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*flipstakes_command, *line.split()]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_other_scripts_in_an_ascii_locale(shell, tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = shell(
        "echo | flipstakes longshot play Zoë 黒 --save 'мой стол.json'"
        " && flipstakes longshot advise 'мой стол.json' --playouts 1"
        " && flipstakes longshot odds 'мой стол.json' --races 9",
        **ascii_only,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.isascii()
    assert all(sign in done.stdout for sign in (b" +- ", b"# 1st  = 2nd"))
    seats = json.loads((tmp_path / "мой стол.json").read_text())["play"]["seats"]
    assert [seat["name"] for seat in seats] == ["Zoë", "黒"]


def run_after(preparation, *arguments, **options):
    script = f"import os, signal, sys\n{preparation}\nfrom flipstakes.cli import main; main()"
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.mark.parametrize(
    "line", ["simulate --games 1 --csv old", "simulate --games 1 --html new", "play --save new"]
)
def test_a_folder_that_cannot_be_written(tmp_path, line):
    (tmp_path / "old").write_text("mine")
    (tmp_path / "old").chmod(0o444)
    tmp_path.chmod(0o555)
    # Root may write anywhere, unless it gives that right up.
    rights = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*rights, sys.executable, "-m", "flipstakes", "longshot", *line.split()]
    done = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True)
    tmp_path.chmod(0o755)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "permission denied" in done.stderr.lower()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


PRESS_AT_IMPORT = """
signal.signal(signal.SIGINT, signal.default_int_handler)
def press(): signal.raise_signal(signal.SIGINT)
class Finalizer:
    def __del__(self): press()
class Attribute:
    def __set_name__(self, *_): press()
sys.addaudithook(lambda event, details: event == "import" and details[0] == {!r} and {})
"""


@pytest.mark.parametrize(
    ("module", "moment"),
    [
        ("flipstakes.cli.interrupts", "press()"),
        ("flipstakes._core", "press()"),
        ("typer", "Finalizer()"),
        ("typer", "type('A', (), {'a': Attribute()})"),
        ("flipstakes.longshot", "type('A', (), {'a': Attribute()})"),
    ],
)
def test_ctrl_c_during_start_up(module, moment):
    endless = ["longshot", "odds", "--races", str(10**12), "--threads", "1"]
    done = run_after(PRESS_AT_IMPORT.format(module, moment), *endless, timeout=120)
    assert (done.returncode, done.stderr) == (130, "")


def test_ctrl_c_during_exit():
    preparation = (
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "import atexit; atexit.register(signal.raise_signal, signal.SIGINT)"
    )
    done = run_after(preparation, "--version")
    assert (done.returncode, done.stderr) == (-signal.SIGINT, "")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("lo", "longshot"), ("othello book s", "show"), ("longshot odds --ra", "--races")],
)
def test_completion(shell, typed, offered):
    words = {"COMP_WORDS": f"flipstakes {typed}", "COMP_CWORD": str(len(typed.split()))}
    done = shell("flipstakes", _FLIPSTAKES_COMPLETE="complete_bash", **words)
    assert done.stdout.decode().split() == [offered]


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_leaves_no_draft_and_no_lock(flipstakes_command, tmp_path, number, status):
    command = [*flipstakes_command, "othello", "convert", "-", "--out", "games.pgn"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as run:
        # More than a pipe holds, so the command is at work when this returns.
        run.stdin.write(b"f5d6c3d3c4\n" * 20_000)
        assert list(tmp_path.iterdir())
        run.send_signal(number)
        assert run.wait(60) == status
        assert all(line.startswith(b"Games") for line in run.stderr)
        with suppress(BrokenPipeError):
            run.stdin.close()
    assert not list(tmp_path.iterdir())


def test_sigterm_still_reports_a_match(flipstakes_command, tmp_path):
    out = tmp_path / "run.jsonl"
    match = ["othello", "match", "random", "greedy", "--games=1000000", "--json", "--out", out]
    with subprocess.Popen([*flipstakes_command, *match], stdout=subprocess.PIPE) as run:
        while not out.exists() or out.read_bytes().count(b"\n") < 3:
            assert run.poll() is None
            time.sleep(0.05)
        run.terminate()
        assert json.load(run.stdout)["games"] >= 2
    assert run.returncode == 143
