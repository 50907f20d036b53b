"""A verdict says what it rests on, and the gate turns it into an exit status."""

import json
import math
import shutil
import time
from pathlib import Path

import pytest

from flipstakes import arena, longshot, othello

SAMPLES = Path(__file__).parents[1] / "samples"


def first(board):
    return board.legal_moves()[0]


@pytest.fixture
def crasher():
    Path("crasher.py").write_text("def choose(position): raise KeyError(7)")
    return "py=crasher.py:choose name=crasher"


def test_a_verdict_that_forfeits_decided_says_so(crasher):
    standings = arena.match(["random", crasher], sprt=(0, 200), in_process=True)
    pairs = standings.games // 2
    assert f"H1 accepted, but forfeits decided it ({pairs} of {pairs} pairs" in str(standings)
    assert (standings.sprt.decided_by_forfeits, standings.forfeited_rounds) == (True, pairs)
    assert not arena.match(["depth=3", "random"], sprt=(0, 200)).sprt.decided_by_forfeits


def test_pairs_that_all_tie_prove_no_certainty():
    standings = arena.match(["depth=1"] * 3, games=12)
    assert [each.rating_error for each in standings.players] == [math.inf] * 3
    assert "± 0.0" not in str(standings)
    mixed = arena.match(["depth=1", "depth=1", "depth=2"], games=40, gauntlet=True)
    assert min(each.rating_error for each in mixed.players) > 50


@pytest.mark.parametrize(
    ("players", "options", "status", "message"),
    [
        (["depth=3", "random"], ["--sprt=0,200", "--require=H1"], 0, ""),
        (["random", "depth=3"], ["--sprt=0,200", "--require=h1"], 1, "the test accepted H0"),
        (["depth=3", "random"], ["--sprt=0,5", "--games=2", "--require=H1"], 1, "inconclusive"),
        (["random", None], ["--sprt=0,200", "--require=H1"], 1, "forfeits, and allows 0"),
        (["random", None], ["--sprt=0,200", "--require=H1", "--max-forfeits=99"], 0, ""),
        (["random", None], ["--games=2", "--max-forfeits=1"], 1, "2 forfeits, and allows 1"),
        (["random", None], ["--games=2", "--max-forfeits=2"], 0, ""),
        (["random", None], ["--require=H1"], 2, "--require needs a test"),
        (["random", None], ["--max-forfeits=-1"], 2, "--max-forfeits must be"),
    ],
)
def test_the_gate(cli, crasher, players, options, status, message):
    players = [player or crasher for player in players]
    done = cli("othello", "match", *players, *options, "--in-process", "--json")
    assert (done.status, message in done.err) == (status, True)
    assert status == 2 or json.loads(done.out)["games"]


def test_long_shot_has_the_gate_too(cli, crasher):
    assert cli("longshot", "match", "random", crasher, "--games=2", "--max-forfeits=0").status == 1


@pytest.mark.parametrize("game", ["othello", "longshot"])
def test_each_player_has_its_own_time_a_move_in_both_versions_of_the_file(game):
    def pausing(position):
        time.sleep(0.001)
        return first(position) if game == "othello" else position.legal_actions()[-1]

    whole = arena.match(["random", pausing], game=game, games=2, in_process=True, out="run")
    header, *games = map(json.loads, Path("run").read_text().splitlines())
    for each in games:  # Now a move takes as many microseconds as its player's number, from 1.
        seats = each["seats"]
        each["times_us"] = [0 if at == "-" else seats[int(at)] + 1 for at in each.pop("movers")]
    Path("old").write_text("\n".join(map(json.dumps, [{**header, "version": 1}, *games])))
    assert [each.seconds_per_move for each in arena.read_results("old").players] == [1e-6, 2e-6]
    assert whole.players[1].seconds_per_move >= 0.001
    assert "Time/move" in str(whole)


@pytest.mark.parametrize(("other", "is_warned"), [("depth=1", True), ("depth=2", False)])
def test_unequal_times_get_a_warning_only_at_equal_limits(other, is_warned):
    arena.match({"a": "depth=1", "b": other}, games=6, out="run")
    header, *games = map(json.loads, Path("run").read_text().splitlines())
    for each in games:
        each["times_us"] = [(10_000, 30_000)[each["seats"][int(at)]] for at in each["movers"]]
    Path("run").write_text("\n".join(map(json.dumps, [header, *games])))
    warning = "equal limits gave unequal times: b took 30.0 ms a move, and a 10.0 ms"
    assert (warning in str(arena.read_results("run"))) == is_warned


def test_the_scores_that_engines_report_are_stored(mimic, stored):
    arena.match(["depth=2", mimic("nboard", "Other", "depth=1")], games=1, out="run")
    (game,) = stored("run", without=())
    scores = list(zip(game["movers"], game["evaluations"], strict=True))
    assert {score for mover, score in scores if mover == "1"} == {-1.5}
    expected = othello.Engine().search(othello.Board.from_moves(game["opening"]), depth=2).score
    assert scores[0] == ("0", round(expected, 2))


def test_a_note_at_the_end_of_a_result_file_is_not_deleted():
    arena.match(["greedy", "random"], games=2, out="run")
    whole = Path("run").read_text()
    for text in (
        whole + "try depth 9 next\n",
        whole.rstrip() + " my best game\n",
        whole[:-2] + ",}\n",
    ):
        Path("run").write_text(text)
        with pytest.raises(ValueError, match=r"line \d is not a game"):
            arena.match(["greedy", "random"], games=4, out="run")
        assert Path("run").read_text() == text


def test_a_match_with_a_large_edition_reads_back():
    edition = longshot.Edition.from_toml(longshot.Edition().to_toml() + "# éé\n" * 80_000)
    options = {"game": "longshot", "edition": edition, "out": "run"}
    arena.match(["random", "random"], games=2, **options)
    assert Path("run").stat().st_size > 1 << 20
    assert arena.match(["random", "random"], games=4, **options) == arena.read_results("run")


def test_a_file_of_version_1_opens_but_cannot_vouch_for_imports():
    shutil.copy(SAMPLES / "othello-match-scripts-v1.jsonl", "run")
    Path("helper.py").write_text("INDEX = 0\n", newline="")
    players = {}
    for name, sign in (("first", ""), ("last", "~")):
        source = (
            f"import helper\ndef choose(board): return board.legal_moves()[{sign}helper.INDEX]\n"
        )
        Path(f"{name}.py").write_text(source, newline="")
        players[name] = f"py={name}.py:choose"
    options = {"games": 4, "openings": ["f5d6", "f5f6"]}
    with pytest.raises(ValueError, match="imports of first"):
        arena.match(players, out="run", **options)
    assert arena.read_results("run").games == 2


def test_progress_names_the_players_of_a_gauntlet(cli, monkeypatch):
    monkeypatch.setattr("flipstakes.cli.output._SECONDS_BETWEEN_LOG_LINES", 0)
    done = cli("othello", "match", "depth=2", "greedy", "random", "--gauntlet", "--games=4")
    assert "depth=2 100.0%, greedy 0.0%, random 0.0%" in done.err
