"""Players that fail lose that game alone, and leave no process behind."""

import subprocess
from pathlib import Path

import pytest

from flipstakes import arena
from tests.processes import IS_WINDOWS, IS_WINE, Process


@pytest.mark.parametrize(
    ("protocol", "misdeed", "options", "reason", "detail"),
    [
        ("gtp", "crash", {}, "crash", "status 1: out of cheese"),
        ("gtp", "hang", {"tc": "6" if IS_WINE else "0.6", "margin": 0}, "time", "took more than"),
        ("gtp", "flood", {}, "flood", "16 MB"),
        ("gtp", "d4", {}, "illegal", "played 'd4'"),
        ("gtp", "resign", {}, "resigned", "resigned"),
        ("nboard", "chatter", {}, "flood", "16 MB"),
        ("nboard", "pass", {}, "illegal", "played 'pass'"),
    ],
)
def test_a_fault_loses_one_game(
    unruly, stored, wait_until, all_ended, protocol, misdeed, options, reason, detail
):
    standings = arena.match([unruly(protocol, misdeed), "random"], games=2, out="run", **options)
    forfeited, played = stored("run")
    assert (forfeited["reason"], forfeited["offender"], forfeited["points"]) == (reason, 0, [0, 1])
    assert detail in forfeited["detail"]
    assert played["reason"] == "finished"
    assert [player.faults for player in standings.players] == [{reason: 1}, {}]
    assert f"bad forfeited 1 game ({reason})" in str(standings)
    wait_until(all_ended)


def test_a_fault_as_white_is_charged_to_white(unruly, stored):
    standings = arena.match(["random", unruly("gtp", "refuse")], games=1, out="run")
    assert [(game["reason"], game["points"]) for game in stored("run")] == [("protocol", [1, 0])]
    assert standings.players[1].faults == {"protocol": 1}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_player_that_cannot_start_says_why(cli, unruly, wait_until, all_ended, jobs):
    refusal = cli("othello", "match", "random", unruly("gtp", "no-start"), "-j", jobs).refusal
    assert "'bad' cannot start: it exited with status 1: cannot open eval.dat" in refusal
    wait_until(all_ended)


def test_a_program_runs_in_its_own_folder(unruly):
    Path("its folder").mkdir()
    arena.match([unruly("gtp", "none") + " dir='its folder'", "random"], games=1)
    assert Path("its folder/pids").exists()


@pytest.mark.parametrize(("ending", "jobs"), [(Process.kill, 2), (Process.press_ctrl_c, 1)])
def test_no_process_outlives_a_match(
    flipstakes_command, unruly, wait_until, all_ended, ending, jobs
):
    command = [
        *flipstakes_command,
        "othello",
        "match",
        unruly("gtp", "hang"),
        "random",
        "--out=run",
    ]
    with Process([*command, f"-j{jobs}"], stderr=subprocess.PIPE, text=True) as match:
        wait_until(lambda: Path("run").exists())
        # A kill in the moment when a child is being made can leave it suspended.
        if IS_WINDOWS and ending is Process.kill:
            wait_until(lambda: len(list(Path().glob("hung-*"))) == jobs)
        assert not all_ended()
        ending(match)
        assert "Traceback" not in match.communicate()[1]
    assert (match.returncode == 130) == (ending is Process.press_ctrl_c)
    wait_until(all_ended)
