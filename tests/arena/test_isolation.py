"""A player stays the same through a match, and nothing of it reaches another or outlasts it."""

import os
import shutil
import sys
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


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_next_match_reuses_the_processes_but_not_the_modules(jobs):
    Path("helper.py").write_text("USES = []")
    source = "import helper; assert not helper.USES; helper.USES.append(1)"
    source += "; assert 'LEFT' not in os.environ; os.environ['LEFT'] = '1'"
    matches = [processes_of(source, jobs=jobs) for _ in range(3)]
    assert len(set.union(*matches)) <= jobs
    Path("helper.py").write_text("EDITED = True")
    processes_of("from helper import EDITED", jobs=jobs)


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
    assert found.startswith(f"{os.getpid()}/")
    wait_until(lambda: all_ended([found.partition("/")[2]]))
