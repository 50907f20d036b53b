"""Limits reach each kind of program in the form that it understands, or a warning says not."""

import gc
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from flipstakes import arena, othello

MUST_PASS = "f5f6d3g5h5h4f7h6"


def play(player, **options):
    standings = arena.match([player, "random"], **{"games": 1, "margin": 30} | options)
    assert standings.forfeits == []
    return standings


def test_edax_gets_its_time_a_move_as_the_main_time(mimic, heard):
    play(mimic("gtp", "Edax", "time=2"))
    assert set(heard("time_")) == {"time_settings 2 2 1", "time_left black 2 1"}


def test_edax_never_gets_the_fraction_that_lifts_its_limit(mimic, heard):
    with pytest.warns(UserWarning, match="it counts whole seconds, so it gets 0.1 s a move"):
        play(mimic("gtp", "Edax", "time=0.5"))
    assert set(heard("time_settings")) == {"time_settings 0 1 1"}


def test_edax_is_told_a_clock_of_under_a_second(mimic, heard):
    play(mimic("gtp", "Edax"), tc="0.9")
    assert heard("time_")[:2] == ["time_settings 1 0 0", "time_left black 0.9 0"]


def test_a_clock_leaves_the_level_that_edax_was_given(mimic, heard):
    play(mimic("gtp", "Edax", arguments=["-l", "4"]), tc="60")
    assert heard("time_")[0] == "time_settings 2 2 1"  # a 27th of the clock, with 50 squares empty
    assert not heard("time_left")


@pytest.mark.parametrize("kind", ["Edax", "Go"])
def test_a_board_is_set_up_by_loadsgf(mimic, kind):
    Path("openings").write_text(othello.Board.from_moves("f5d6c3").to_text())
    play(mimic("gtp", kind), openings="openings", games=2)


def test_a_program_without_time_commands_is_named(mimic):
    with pytest.warns(UserWarning, match="it has no time commands"):
        play(mimic("gtp", "Egaroucid"), tc="60")


def test_a_program_that_counts_whole_seconds(mimic, heard):
    play(mimic("gtp", "Go"), tc="10.5+0.25")
    assert heard("time_")[1:3] == ["time_settings 11 0 0", "time_left black 10 0"]
    with pytest.raises(ValueError, match="time must be at least 1"):
        play(mimic("gtp", "Go", "time=0.5"))


def test_a_time_a_move_is_not_lost_beside_a_clock(mimic, heard):
    play(mimic("gtp", "Go", "time=2 tc=600"))
    assert set(heard("time_")) == {"time_settings 0 2 1", "time_left black 2 1"}


def test_a_clock_may_be_an_increment_alone():
    seen = []

    def bot(board, clock):
        seen.append(clock)
        return board.legal_moves()[0]

    play(bot, tc="0+5", in_process=True)
    assert seen[0] == arena.TimeLeft(left=5, increment=5, per_move=None)
    assert seen[1].left > 5


def test_passes_are_stated(mimic):
    Path("openings").write_text(f"{MUST_PASS}\n{MUST_PASS}c5")
    play(mimic("gtp", "Go"), games=4, openings="openings")


def test_komi_is_set_to_zero(mimic, heard):
    play(mimic("gtp", "Go"))
    assert heard("komi") == ["komi 0"]


@pytest.mark.parametrize("kind", ["Edax60", "Ntest60"])
def test_a_program_that_ignores_nboard_clocks_is_named_before_the_first_game(mimic, heard, kind):
    with pytest.raises(ValueError, match=r"it ignores limits on time.*depth="):
        play(mimic("nboard", kind), tc="60")
    assert heard("go") == []
    play(mimic("nboard", kind, "depth=8"), tc="60")  # with no warning, which would be an error


def test_an_unknown_one_is_named_at_its_first_move(mimic):
    with pytest.warns(UserWarning, match="it seems to ignore limits on time.*depth="):
        arena.match([mimic("nboard", "Deep"), "random"], games=1, tc="0.1")


def test_an_nboard_clock_has_no_fraction_yet_stays_true(mimic, heard):
    play(mimic("nboard", "Other"), tc="100.5+2.5")
    assert "TI[1:41/0:02/0:00]" in heard("set game")[0]
    Path("heard").unlink()
    play(mimic("nboard", "Other", "time=3"))
    assert "TI[0:03/0:03/0:00]" in heard("set game")[0]
    assert heard("move")[0].endswith("//3.000")  # so its clock shows three seconds again


def test_our_own_server_is_told_the_exact_limits(flipstakes_command, program):
    served = program("nboard", *flipstakes_command, "othello", "engine", "--protocol=nboard")
    play(f"{served} time=0.001 name=it", tc="20.5+0.5", log="logs")
    log = Path("logs/1-it.log").read_text()
    assert "> set movetime 0.001\n" in log
    assert "> set clock 20.500 0.500\n" in log
    assert "error" not in log


@pytest.mark.parametrize("served", [False, True])
def test_the_table_is_in_memory_before_the_first_timed_move(flipstakes_command, program, served):
    def resident():
        ours = psutil.Process()
        return max(each.memory_info().rss for each in (ours.children() if served else [ours]))

    def opponent(board):
        sizes.append(resident())
        raise SystemExit

    engine = [*flipstakes_command, "othello", "engine", "--nodes=1", "--hash=512"]
    player = program("gtp", *engine) if served else "nodes=1 hash=512"
    gc.collect()  # An earlier test's table must not be freed meanwhile.
    sizes, before = [], 0 if served else resident()
    arena.match([opponent, player], games=1, tc="600", in_process=True)
    assert sizes[0] - before > 400 << 20


@pytest.mark.parametrize(
    ("game", "endless"), [("othello", "depth=60"), ("longshot", "expert playouts=1000000")]
)
def test_a_timeout_that_is_given_binds_built_in_players(flipstakes_command, game, endless):
    command = [*flipstakes_command, game, "match", endless, "random", "--games=2", "--timeout=0.2"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert "forfeited 2 games (hang)" in done.stdout


def test_the_default_timeout_does_not(cli, monkeypatch):
    from flipstakes._players import Clock

    monkeypatch.setattr(Clock, "_patience", lambda *_: 0.0)
    command = ["othello", "match", "depth=2", "random", "--games=1", "--json"]
    assert cli(*command).json["forfeits"] == []
    assert not arena.match(["depth=2", "random"], games=1).forfeits
    assert cli(*command, "--timeout=60").json["forfeits"]
    assert arena.match(["depth=2", "random"], games=1, timeout=60.0).forfeits


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGSTOP")
@pytest.mark.parametrize("limit", ["--tc=1.5", "--timeout=1.5"])
def test_a_suspension_costs_no_game(flipstakes_command, mimic, wait_until, limit):
    command = [*flipstakes_command, "othello", "match", mimic("gtp", "Slow"), "random"]
    with subprocess.Popen([*command, "--games=1", limit], stdout=subprocess.PIPE) as match:
        wait_until(Path("asked").exists)
        match.send_signal(signal.SIGSTOP)
        time.sleep(2)
        match.send_signal(signal.SIGCONT)
        time.sleep(0.05)
        Path("go on").touch()
        report = match.communicate()[0].decode()
    assert re.search("^1 game", report)
    assert "forfeit" not in report
