"""The apps as real processes, at a real pseudo-terminal of 80 x 24."""

import os
import re
import select
import subprocess
import time
from contextlib import contextmanager

import pytest

termios = pytest.importorskip("termios")

PATIENCE = 120
LEAVE_SCREEN, SHOW_CURSOR, MOUSE_OFF = b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l"


class Terminal:
    def __init__(self):
        self.outside, self.inside = os.openpty()
        termios.tcsetwinsize(self.inside, (24, 80))
        self.settings = termios.tcgetattr(self.inside)
        self.shown = b""

    def type(self, keys):
        os.write(self.outside, keys)

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in self.shown:
            assert time.monotonic() < deadline, self.shown[-2000:]
            assert b"Traceback" not in self.shown, self.shown[-2000:]
            if select.select([self.outside], [], [], 1)[0]:
                self.shown += os.read(self.outside, 1 << 16)


@pytest.fixture
def launch(flipstakes_command):
    @contextmanager
    def running(*arguments, **variables):
        terminal = Terminal()
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal.inside)
        variables = {**os.environ, "TERM": "xterm", "COLUMNS": "80", "LINES": "24", **variables}
        process = subprocess.Popen([*flipstakes_command, *arguments], env=variables, **streams)
        try:
            terminal.wait_for(b"Quit")
            yield terminal, process
        finally:
            process.kill()
            process.wait()
            os.close(terminal.inside)
            os.close(terminal.outside)

    return running


@pytest.mark.parametrize(
    ("game", "players", "keys", "news", "leave", "status"),
    [
        ("othello", "--black human --white human", b"f5", b"Black played f5", b"q", 0),
        ("longshot", "Ann Bob", b" h", b"Ann: mark the helmet", b"\x03", 130),
    ],
)
def test_resume_after_a_kill_then_leave_soundly(launch, game, players, keys, news, leave, status):
    with launch(game, "play", *players.split()) as (terminal, _):
        terminal.type(keys)
        terminal.wait_for(news)
    with launch(game, "play", "--resume", NO_COLOR="1") as (terminal, process):
        terminal.wait_for(news)
        terminal.type(leave)
        terminal.wait_for(b"--resume")
        assert process.wait() == status
        assert termios.tcgetattr(terminal.inside) == terminal.settings
    after = terminal.shown.rpartition(news)[2]
    assert all(code in after for code in (LEAVE_SCREEN, SHOW_CURSOR, MOUSE_OFF))
    assert not re.search(rb"\x1b\[[\d;]*\b[34][0-8]\b[\d;]*m", terminal.shown)
