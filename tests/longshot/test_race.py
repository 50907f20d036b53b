import _thread
import os
import pickle
import subprocess
import threading

import numpy as np
import pytest

from flipstakes.longshot import Edition, Race

# From two million races of an independent simulation: 1st, 2nd, 3rd, and what $1 returns.
KNOWN = np.repeat(
    [
        [0.343, 0.244, 0.202, 3.46],
        [0.119, 0.177, 0.179, 2.62],
        [0.030, 0.064, 0.094, 1.35],
        [0.008, 0.015, 0.026, 0.51],
    ],
    2,
    axis=0,
)


def test_the_command_agrees_with_the_known_odds(cli):
    odds = cli("longshot", "odds", "--races", 2_000_000, "--seed", 1, "--json").json
    found = np.column_stack([odds["places"], odds["bet_value"]])
    combined_error = np.column_stack([odds["error"], odds["bet_error"]]) * np.sqrt(2)
    rounding = [0.0005, 0.0005, 0.0005, 0.005]
    assert (abs(found - KNOWN) <= 4 * combined_error + rounding).all()
    assert odds["races"] == 2_000_000


def test_errors_match_the_spread_over_seeds():
    runs = [Race().odds(2000, seed=seed) for seed in range(400)]
    for value, error in [("places", "error"), ("bet_value", "bet_error")]:
        spread = np.std([getattr(run, value) for run in runs], axis=0)
        stated = np.mean([getattr(run, error) for run in runs], axis=0)
        assert spread == pytest.approx(stated, rel=0.15)


def test_a_seed_fixes_the_result_on_any_threads_and_kernel(flipstakes_command):
    race = Race([3, 0, 5, 1, 0, 0, 2, 0], {1: [4]})
    places = race.odds(50_000, seed=1, threads=1).places
    assert (places == race.odds(50_000, seed=1, threads=3).places).all()
    assert (places != race.odds(50_000).places).any()
    arguments = "longshot odds --positions 3,0,5,1,0,0,2,0 --marks 1:4 --races 50000 --seed 1"
    forced = subprocess.run(
        [*flipstakes_command, *arguments.split(), "--json"],
        env={**os.environ, "FLIPSTAKES_KERNEL": "portable"},
        capture_output=True,
        text=True,
    )
    assert "".join(f'"places":{places.tolist()}'.split()) in "".join(forced.stdout.split())


def test_a_finished_race_is_certain():
    odds = Race([16, 12, 16, 11, 0, 0, 0, 16], finished=[8, 1, 3]).odds(10)
    assert odds.bet_value.tolist() == [4, 1, 4, 0, 0, 0, 0, 9]
    assert odds.owner_value.tolist() == [25, 0, 15, 0, 0, 0, 0, 35]
    assert not odds.error.any()


def test_races_are_values(edited):
    edition = Edition.from_toml(edited(("finish = 16", "finish = 14")))
    race = Race(np.arange(8), {np.int64(1): {4, 6}}, edition=edition, cards="star")
    assert (race.marks, race.bars[1]) == ({1: (4,)}, (4, 6))
    assert {race} == {pickle.loads(pickle.dumps(race))} != {Race(range(8), {1: [4]})}
    assert eval(repr(Race(range(8), {1: [4]}))) == Race(range(8), {1: [4]})
    assert str(race).splitlines()[2] == ". . 3 . . . . . . . . . : : |    bar: 1"


def test_odds_take_the_race_from_a_file(cli, tmp_path):
    (path := tmp_path / "table.toml").write_text("positions = [0,0,0,0,0,0,0,9]\nseats = [{}, {}]")
    found = cli("longshot", "odds", path, "--races", 99, "--seed", 1, "--json").json
    assert found["places"] == Race([0] * 7 + [9]).odds(99, seed=1).to_dict()["places"]
    assert "the file holds the race" in cli("longshot", "odds", path, "--cards", "star").refusal


def test_odds_show_bars_and_their_assumption(cli):
    shown = cli("longshot", "odds", "--races", 1000).out
    assert "███" in shown
    assert "assumes no further player actions" in shown
    assert Race().odds(10)._repr_html_().count("<tr>") == 9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--positions 1,2,3", "positions: must list 8 horses, not 3"),
        ("--positions 0,0,17,0,0,0,0,0", "positions, horse 3: must be from 0 to 16, not 17"),
        ("--positions 0,-1,0,0,0,0,0,0", "horse 2: must be from 0 to 16, not -1"),
        (f"--positions 0,{10**30},0,0,0,0,0,0", "positions[1]: the number is too large"),
        ("--positions 1,x", "--positions takes whole numbers"),
        ("--positions 16,0,0,0,0,0,0,0", "finished: must list horse 1"),
        ("--finished 2", "finished: horse 2 is on 0"),
        ("--positions 16,0,0,0,0,0,0,0 --finished 1,1", "finished: lists 1 twice"),
        ("--finished 1,2,3,4", "only 3 horses finish"),
        ("--marks 9:1", "marks.9: horses are 1 to 8, not 9"),
        ("--marks 1:0", "marks.1[0]: horses are 1 to 8, not 0"),
        ("--marks 14", "--marks takes CARD:HORSES"),
        ("--races 0", "races must be from 1"),
        (f"--races {10**30}", "races must be from 1"),
        ("--seed -1", "seed must be from 0"),
        ("--threads 0", "threads must be from 1"),
        ("--cards moon", "the sets are horseshoe, sneaker, star"),
    ],
)
def test_bad_input_names_its_place(cli, arguments, message):
    assert message in cli("longshot", "odds", *arguments.split()).refusal


def test_ctrl_c_stops_a_long_run():
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        Race().odds(10**12)
