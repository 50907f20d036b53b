"""Front ends' conversations, written from their specifications: `>` is sent, `<` is expected."""

import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def command_for_nboard():
    """NBoard ignores the PATH, splits the manual's command at spaces, and looks in one folder."""
    manual = (HERE.parents[2] / "docs" / "protocols.md").read_text("utf-8")
    program, *arguments = re.search(r"\| Command \| `(.*?)`", manual)[1].split(" ")
    return [Path(sysconfig.get_path("scripts"), program), *arguments]


@pytest.mark.parametrize("name", ["nboard", "gogui", "quarry"])
def test_conversation(name, flipstakes_command):
    gtp = [*flipstakes_command, "othello", "engine", "--depth=2"]
    command = command_for_nboard() if name == "nboard" else gtp
    pipe = subprocess.PIPE
    with subprocess.Popen(command, 1, stdin=pipe, stdout=pipe, text=True) as engine:
        replies = filter(None, map(str.strip, engine.stdout))
        for line in (HERE / "conversations" / f"{name}.txt").read_text().splitlines():
            if line.startswith(">"):
                print(line[2:], file=engine.stdin)
            elif line.startswith("<"):
                assert re.fullmatch(line[2:], reply := next(replies)), (line, reply)
        engine.communicate(timeout=60)
    assert engine.returncode == 0
