"""A player stays the same through a match, and nothing of it reaches another or outlasts it."""

import os
import py_compile
import shutil
import sys
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path

import pytest

from flipstakes import arena, othello
from tests.processes import IS_WINDOWS, Process, not_on_windows

UNRULY = Path(__file__).parent / "programs" / "unruly.py"
WEIGHTS = Path(__file__).parents[2] / "rust" / "othello" / "weights.bin"


def changing(change):
    """An opponent that makes the change in the first game."""
    changes = [change]

    def opponent(board):
        if changes:
            changes.pop()()
        return board.legal_moves()[0]

    return opponent


def assert_stops(player, change, cause):
    with pytest.raises(RuntimeError, match=f"{cause} changed during the match"):
        arena.match([player, changing(change)], games=4, in_process=True, out="run")
    assert arena.read_results("run").games == 0


@not_on_windows("Windows does not let an open book be replaced")
def test_a_book_that_changes_stops_the_match():
    othello.build_book([othello.Game("f5d6")], "book", depth=0)
    othello.build_book([othello.Game("f5f6")], "other", depth=0)
    assert_stops("greedy book=book", lambda: Path("other").replace("book"), "book")


def test_weights_that_change_stop_the_match():
    shutil.copy(WEIGHTS, "weights")
    assert_stops("level=2 weights=weights", lambda: Path("weights").write_text("?"), "weights")


def test_a_program_that_changes_stops_the_match(program):
    script = Path(shutil.copy(UNRULY, "engine.py"))
    player = program("gtp", sys.executable, script, "gtp", "none") + " restart=true"
    assert_stops(player, lambda: script.write_text(script.read_text() + "#"), "engine.py")


def test_a_file_that_is_only_touched_does_not():
    othello.build_book([othello.Game("f5d6")], "book", depth=0)
    players = ["greedy book=book", changing(Path("book").touch)]
    assert arena.match(players, games=2, in_process=True).games == 2


def test_a_module_that_changes_is_noticed_at_a_restart():
    Path("helper.py").write_text("")
    Path("bot.py").write_text("import helper\ndef choose(board): open('helper.py', 'a').write('#')")
    with pytest.raises(RuntimeError, match="a Python module changed during the match"):
        arena.match(["py=bot.py:choose", "random"], games=4)


def test_scripts_in_one_process_have_their_own_modules():
    for name in "ab":
        Path(name, "lazy").mkdir(parents=True)
        Path(name, "helper.py").write_text(f"NAME = {name!r}")
        Path(name, "lazy", "part.py").write_text(f"NAME = {name!r}")
        Path(name, "bot.py").write_text(f"""
import helper
def choose(board):
    from lazy import part
    assert helper.NAME == part.NAME == {name!r}
    return board.legal_moves()[0]
""")
    players = ["py=a/bot.py:choose", "py=b/bot.py:choose"]
    assert arena.match(players, games=2, in_process=True).forfeits == []
    assert "helper" not in sys.modules


POSIX_WRAPPERS = [["timeout", "99"], ["sh", "-c", 'timeout 99 "$@"; :', "-"], ["setsid", "-w"]]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has neither `timeout` nor `setsid`")
@pytest.mark.parametrize("ending", [Process.press_ctrl_c, Process.kill])
@pytest.mark.parametrize("wrapper", [["./engine.bat"]] if IS_WINDOWS else POSIX_WRAPPERS)
def test_a_program_behind_a_wrapper_ends_with_the_match(
    flipstakes_command, program, wait_until, all_ended, wrapper, ending
):
    Path("engine.bat").write_text("@%*\n")
    player = program("gtp", *wrapper, sys.executable, UNRULY, "gtp", "hang")
    command = [*flipstakes_command, "othello", "match", player, "random", "--out=run"]
    with Process(command) as match:
        wait_until(Path("run").exists)
        ending(match)
    wait_until(all_ended)


@pytest.mark.skipif(not IS_WINDOWS, reason="only Windows runs batch files")
def test_a_hung_program_behind_a_batch_file_ends_with_its_game(program, wait_until, all_ended):
    Path("engine.bat").write_text("@%*\n")
    player = program("gtp", "./engine.bat", sys.executable, UNRULY, "gtp", "hang")
    standings = arena.match([player, "random"], games=1, tc="0.6", margin=0)
    assert standings.players[0].faults == {"time": 1}
    wait_until(all_ended)


def processes_of(source, **options):
    """The ids of the processes in which a script played."""
    Path("bot.py").write_text(f"""
import os
{source}
def choose(board):
    open("ids", "a").write(f"{{os.getppid()}}/{{os.getpid()}} ")
    return board.legal_moves()[0]
""")
    assert not arena.match(["py=bot.py:choose", "random"], games=4, **options).forfeits
    found = set(Path("ids").read_text().split())
    Path("ids").unlink()
    return found


only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only there are hosts forked")


@pytest.mark.parametrize("jobs", [1, 2])
def test_no_match_sees_what_an_earlier_one_left(jobs):
    Path("helper.py").write_text("USES = []")
    source = """
import decimal, helper, numpy
assert not helper.USES and not hasattr(decimal, "LEFT") and numpy.geterr()["under"] == "ignore"
assert not os.getenv("LEFT")
helper.USES.append(1), numpy.seterr(all="raise"), os.putenv("LEFT", "1")
decimal.LEFT = True
"""
    first, second = (processes_of(source, jobs=jobs) for _ in range(2))
    assert not first & second


@only_on_linux
def test_the_next_match_is_forked_from_the_same_clean_process():
    first, second = ({each.partition("/")[0] for each in processes_of("")} for _ in range(2))
    assert first == second != {str(os.getpid())}


@pytest.mark.parametrize("in_process", [False, True])
@pytest.mark.parametrize(
    "where", ["import params\ndef choose(board):", "def choose(board):\n import params"]
)
def test_a_module_rewritten_within_a_second_plays_as_rewritten(
    monkeypatch, stored, where, in_process
):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    Path("bot.py").write_text(f"{where}\n return board.legal_moves()[params.INDEX]")
    players, options = (
        ["py=bot.py:choose", "random"],
        {"openings": ["f5d6"], "in_process": in_process},
    )
    for index, move in enumerate(["c3", "c4"]):
        Path("params.py").write_text(f"INDEX = {index}")
        os.utime("params.py", (1e9, 1e9))
        if index == 0:
            py_compile.compile("params.py")
        arena.match(players, games=1, out=move, **options)
        assert stored(move)[0]["moves"][:2] == move
    with pytest.raises(ValueError, match="imports of"):
        arena.match(players, games=2, out="c3", **options)


@pytest.mark.parametrize(
    "option", ["arg.weights=w.txt", "arg.weights=\"['w.txt']\"", "env.W=w.txt"]
)
def test_a_file_that_a_script_is_told_of_is_part_of_it(option):
    Path("bot.py").write_text("def choose(board, weights=None): return board.legal_moves()[0]")
    for player in (f"py=bot.py:choose {option}", f"py=bot.py:choose {option} version=1"):
        Path("w.txt").write_text("1")
        arena.match([player, "random"], games=2, out=f"run{len(player)}")
        Path("w.txt").write_text("2")
        with nullcontext() if "version" in player else pytest.raises(ValueError, match="files of"):
            assert arena.match([player, "random"], games=4, out=f"run{len(player)}").games == 4


@pytest.mark.parametrize(
    ("game", "player", "constant"),
    [
        ("othello", "depth=1", "othello.builtin.OTHELLO_BUILD"),
        ("longshot", "steady", "longshot.LONGSHOT_BUILD"),
    ],
)
def test_a_built_in_player_of_another_build_is_another_player(monkeypatch, game, player, constant):
    play = partial(arena.match, [player, "random"], game=game, games=2)
    play(out="old")
    monkeypatch.setattr(f"flipstakes._players.{constant}", "other")
    with pytest.raises(ValueError, match="build of"):
        play(out="old")
    play(out="new", seed=1)
    with (
        pytest.warns(UserWarning, match="another player, as its build differs"),
        suppress(ValueError),
    ):
        arena.pool_results(["old", "new"])


def test_a_process_is_not_reused_in_other_surroundings(monkeypatch):
    first = processes_of("")
    monkeypatch.setenv("MODE", "new")
    assert processes_of("os.environ['MODE']") != first


def test_a_process_that_left_a_child_or_a_thread_is_ended(wait_until, all_ended):
    sleep = [sys.executable, "-c", "import time; time.sleep(99)"]
    child = f"import subprocess; open('pids', 'w').write(str(subprocess.Popen({sleep}).pid))"
    thread = "from threading import *; Thread(target=Event().wait, daemon=True).start()"
    for source in (child, thread):
        (found,) = processes_of(source)
        assert all_ended([found.partition("/")[2]])
    wait_until(all_ended)


def test_an_idle_process_ends_by_itself(monkeypatch, wait_until, all_ended):
    monkeypatch.setattr("flipstakes._support.spares.IDLE_SECONDS", 0.01)
    (found,) = processes_of("")
    wait_until(lambda: all_ended(set(found.split("/")) - {str(os.getpid())}))
