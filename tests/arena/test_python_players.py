import os
import random
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from flipstakes import arena, othello


def test_a_closure_plays_in_another_process_whatever_it_prints():
    index, here = -1, os.getpid()

    def last(board):
        print("thinking")
        assert os.getpid() != here
        return str(board.legal_moves()[index]).upper()

    standings = arena.match([last, "random"], games=2)
    assert (standings.players[0].name, standings.forfeits) == ("last", [])


def test_in_process_takes_what_cannot_be_pickled():
    lock, seen = threading.Lock(), []

    def first(board):
        with lock:
            seen.append(board)
        return int(board.legal_moves()[0])

    with pytest.raises(ValueError, match="in_process=True"):
        arena.match([first, "random"])
    assert not arena.match([first, "random"], games=20, in_process=True).forfeits
    assert all(board.legal_moves()[0] != othello.PASS for board in seen)
    assert len(seen) > 400


def test_the_random_module_is_seeded_for_each_game(stored):
    def chance(board):
        return random.choice(board.legal_moves())

    arena.match([chance, "greedy"], games=6, out="one")
    arena.match([chance, "greedy"], games=6, out="two", jobs=2)
    assert stored("one") == stored("two")


@pytest.mark.parametrize(
    ("misdeed", "reason", "detail"),
    [
        (lambda: 1 / 0, "crash", "ZeroDivisionError: division by zero"),
        (lambda: os._exit(3), "crash", "status 3"),
        (lambda: time.sleep(600), "hang", "within 1 s"),
        (lambda: None, "illegal", "played None"),
        (threading.Lock, "illegal", "unreadable"),
    ],
)
def test_a_fault_loses_one_game(misdeed, reason, detail):
    def bot(board):
        return misdeed() if board.turn == othello.Color.BLACK else board.legal_moves()[0]

    standings = arena.match([bot, "random"], games=2, timeout=1 if reason == "hang" else 60)
    assert standings.players[0].faults == {reason: 1}
    assert detail in standings.forfeits[0].detail


def test_a_script_imports_its_neighbours_and_an_edit_makes_it_another_player(cli):
    Path("bots").mkdir()
    Path("bots/helper.py").write_text("INDEX = 0")
    script = Path("bots/bot.py")
    script.write_text("import helper\ndef choose(board): return board.legal_moves()[helper.INDEX]")
    command = ["othello", "match", "py=bots/bot.py:choose", "random", "--games=2", "--out=run"]
    assert cli(*command, "--json").json["forfeits"] == []
    script.write_text(script.read_text() + " # edited")
    assert "checksum of py=bots/bot.py:choose" in cli(*command).refusal
    script.write_text("import missing_library")
    assert "No module named 'missing_library' (bot.py, line 1)" in cli(*command).refusal
    script.write_text("open('ran', 'w')")
    assert cli("results", "run").status == 0
    assert not Path("ran").exists()


def test_a_function_without_a_file_resumes_in_another_session_unless_it_changed():
    session = """
from random import choice
from flipstakes import arena
CORNERS = {{"a1", "h1", "a8", "h8"}}
def worth(move): return (str(move) in CORNERS) * {} + choice([0, 0.5])
def bot(board): return max(board.legal_moves(), key=lambda move: worth(move))
print(arena.match([bot, "random"], games={}, out="run").games)
"""

    def run(source):
        return subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)

    assert run(session.format(1, 2)).stdout == "2\n"
    assert run("\n\n" + session.format(1, 4)).stdout == "4\n"
    assert "checksum of bot" in run(session.format(-1, 6)).stderr
