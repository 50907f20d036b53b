"""What players can be given, what they may ask for, and what their logs hold."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from flipstakes import arena, othello

NOISY = """
import ctypes, os
def choose(position):
    print("from Python \\x1b[2J")
    os.system("echo from a child")
    ctypes.CDLL("ucrtbase" if os.name == "nt" else None).puts(b"from C")
    return fail()
def fail():
    raise KeyError("lost")
"""


def test_a_program_gets_its_commands_and_variables_at_every_start(mimic, heard):
    player = mimic("gtp", "Go", "init='level 3' INIT=quiet env.TOPIC=corners restart=true")
    arena.match([player, "random"], games=2, log="logs")
    assert heard("level") + heard("quiet") == ["level 3"] * 2 + ["quiet"] * 2
    log = Path("logs/1-it.log").read_text()
    assert re.findall(r"(?m)^[-\d]{10} [:\d]{8}\.\d{6} game \S+ > (.*)", log) == heard()
    assert "game 2 ! thinking about corners" in log
    assert re.search(r"game 1 > genmove black\n(.*\n)?.* game 1 < = [a-h][1-8]\n", log)
    with pytest.raises(ValueError, match="refused 'nonsense'"):
        arena.match([mimic("gtp", "Go", "init=nonsense"), "random"])


def test_a_forfeit_quotes_the_command_and_the_answer(unruly):
    (forfeit,) = arena.match([unruly("gtp", "d4"), "random"], games=1).forfeits
    assert forfeit.detail.endswith("(sent 'genmove black', received '= d4')")


@pytest.mark.parametrize("game", ["othello", "longshot"])
@pytest.mark.parametrize("where", ["--in-process", "--jobs=2"])
def test_prints_and_tracebacks_reach_the_log_and_never_the_json(flipstakes_command, game, where):
    Path("bot.py").write_text(NOISY)
    command = [*flipstakes_command, game, "match", "py=bot.py:choose name=../bot", "random"]
    options = ["--games=2", "--json", where, "--log=logs"]
    done = subprocess.run([*command, *options], capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["players"][0]["faults"] == {"crash": 2}
    log = Path("logs/1-bot.log").read_text()
    assert r"game 2 ! from Python \x1b[2J" in log
    assert re.search(r'game 2 !   File ".*bot.py", line 9, in fail', log)
    assert "game 2 # forfeits (crash): it raised KeyError" in log


def test_in_process_shows_a_traceback_beside_clean_json(flipstakes_command):
    Path("bot.py").write_text(NOISY)
    command = [*flipstakes_command, "othello", "match", "py=bot.py:choose", "random", "--games=1"]
    done = subprocess.run([*command, "--in-process", "--json"], capture_output=True, text=True)
    assert json.loads(done.stdout)["games"] == 1
    assert all(text in done.stderr for text in ("from C", "from a child", "line 7, in choose"))


def test_a_script_takes_arguments_and_variables(cli):
    Path("bot.py").write_text("""
import os
def choose(board, depth, Rate=0, label="", fast=False):
    assert (depth, Rate, label, fast, os.environ["Mode"]) == (3, 0.5, "a b", True, "")
    return board.legal_moves()[0]
""")
    player = "py=bot.py:choose name=bot arg.Rate=0.5 arg.label='a b' arg.fast=true env.Mode="
    command = ["othello", "match", "random", "--games=2", "--out=run", "--json"]
    assert cli(*command, f"{player} arg.depth=3").json["forfeits"] == []
    assert "arg of bot" in cli(*command, f"{player} arg.depth=4").refusal
    assert "argument 'dept'" in cli(*command, f"{player} arg.depth=3 arg.dept=3").refusal
    assert "a process of the player's own" in cli(*command, player, "--in-process").refusal


@pytest.mark.parametrize(
    "player", ["depth=1 init=x", "random env.A=1", "gtp=x arg.a=1", "py=a:b env.=1"]
)
def test_an_option_of_another_kind_of_player_is_refused(player):
    with pytest.raises(ValueError, match="has no option"):
        arena.match([player, "random"])


@pytest.mark.parametrize("game", ["othello", "longshot"])
def test_the_hook_is_called_before_each_game(game):
    class Bot:
        def __init__(self):
            self.seeds = []

        def new_game(self, seed):
            self.seeds.append(seed)

        def __call__(self, position, clock=None):
            assert self.seeds
            assert clock == (None, None, None)
            return position.legal_moves()[0] if game == "othello" else position.legal_actions()[0]

    bot = Bot()
    assert not arena.match([bot, "random"], game=game, games=4, in_process=True).forfeits
    assert len(set(bot.seeds)) == 4


def test_a_class_is_refused_in_plain_words():
    class Bot:
        def __call__(self, board):
            return board.legal_moves()[0]

    with pytest.raises(ValueError, match=r"is a class; give an instance of it, such as Bot\(\)"):
        arena.match([Bot, "random"], games=2)


def test_openings_may_be_a_list(stored):
    board = othello.Board.from_moves("f5d6c3")
    arena.match(
        ["greedy", "random"], games=6, openings=["F5 f6", othello.Game("f5f4"), board], out="run"
    )
    assert [game["opening"] for game in stored("run")[::2]] == ["f5f6", "f5f4", board.to_text()]
    with pytest.raises(ValueError, match=r"openings\[1\]: .*a1"):
        arena.match(["greedy", "random"], openings=["f5", "a1"])
    with pytest.raises(TypeError, match=r"openings\[0\] must be"):
        arena.match(["greedy", "random"], openings=[3])


def test_a_log_folder_that_is_a_file_is_refused(cli):
    Path("logs").touch()
    assert "not a folder" in cli("othello", "match", "greedy", "random", "--log=logs").refusal
