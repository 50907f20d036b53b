"""Schedules, openings, results and SPRT, through `arena.match`."""

from collections import Counter
from pathlib import Path

import pytest

from flipstakes import arena, othello
from flipstakes.arena.schedule import Schedule

MUST_PASS = "f5f6d3g5h5h4f7h6"


def test_each_opening_is_played_with_both_colours_and_scored_for_the_right_player(stored):
    standings = arena.match(["depth=2", "random"], games=200, seed=1, out="run.jsonl")
    records, games = stored("run.jsonl"), list(othello.read_games("run.jsonl"))
    assert [record["seats"] for record in records] == [[0, 1], [1, 0]] * 100
    assert set(Counter(record["opening"] for record in records).values()) == {2}
    leads = []
    for game in games:
        assert game.board.is_over()
        leads.append(game.board.final_score() * (1 if game.headers["Black"] == "depth=2" else -1))
    first, second = standings.players
    assert first.wins == second.losses == sum(lead > 0 for lead in leads) > 150
    assert first.draws == second.draws == leads.count(0)
    assert first.mean_score == -second.mean_score == pytest.approx(sum(leads) / 200)
    halves = [(lead > 0) + (lead >= 0) for lead in leads]
    pairs = Counter(map(sum, zip(halves[::2], halves[1::2], strict=True)))
    assert standings.pentanomial == tuple(pairs[score] for score in range(5))
    assert arena.read_results("run.jsonl") == standings


def test_the_seed_decides_the_games(stored):
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        arena.match(["random", "greedy"], games=6, seed=seed, out=name)
    assert stored("a") == stored("b")
    assert stored("a")[0]["opening"] != stored("c")[0]["opening"]


def test_an_odd_game_counts_but_is_in_no_pair(cli):
    standings = arena.match(["random", "random"], games=3)
    assert [player.name for player in standings.players] == ["random", "random #2"]
    assert (standings.games, sum(standings.pentanomial)) == (3, 1)
    assert arena.match(["random", "random"], games=1).elo is None
    assert "The last pair has only 1 of its 2 games" in str(standings)
    warning = cli("othello", "match", "random", "random", "--games", 3, "--json").err
    assert warning.startswith("warning: the last pair")
    assert "4 games would complete it" in warning


def test_round_robin_and_gauntlet():
    players = ["random", "depth=3", "greedy"]
    everyone = arena.match(players, games=60)
    assert [sum(cell) for row in everyone.cross_table for cell in row if cell] == [20] * 6
    assert everyone.cross_table[0][1] == everyone.cross_table[1][0][::-1]
    ratings = [player.rating for player in everyone.players]
    assert max(ratings) == ratings[1]
    assert ratings[0] + ratings[2] == pytest.approx(0, abs=1e-6)  # depth=3 swept them
    gauntlet = arena.match(players, games=20, gauntlet=True)
    assert gauntlet.cross_table[1][2] is None
    assert [each.wins + each.draws + each.losses for each in gauntlet.players] == [20, 10, 10]


def test_larger_tables_rotate_over_one_deal():
    schedule = Schedule(players=3, table_size=3, gauntlet=False)
    assert [schedule.seats(n) for n in range(4)] == [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 1, 2]]
    assert [schedule.deal(n, 99) for n in range(4)] == [0, 0, 0, 1]


def test_own_openings_in_order_or_shuffled(stored):
    board = othello.Board.from_moves("f5f4").to_text()
    lines = ["f5d6", "f5f6", MUST_PASS, board, "c4c3", "d3c5"]
    Path("openings").write_text("\n".join(lines).replace(board, f"{board}; E3:+0;"))
    for name, shuffle in [("plain", None), ("shuffled", True)]:
        arena.match(["random", "greedy"], games=12, openings="openings", shuffle=shuffle, out=name)
    plain, shuffled = ([g["opening"] for g in stored(name)[::2]] for name in ("plain", "shuffled"))
    assert plain == lines != shuffled
    assert sorted(shuffled) == sorted(lines)
    assert all(game.board.is_over() for game in othello.read_games("plain"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no openings"), ("e6f4e3f6g5d6e7f5c5", "1 is a finished game"), ("f5\nf5a1", "line 2")],
)
def test_bad_openings(text, cause):
    Path("openings").write_text(text)
    with pytest.raises(ValueError, match=cause):
        arena.match(["random", "random"], openings="openings")


def test_repeated_pairs_are_no_evidence():
    Path("two").write_text("f5d6\nf5f6\n")
    players = ["depth=2", "depth=1"]
    with pytest.warns(UserWarning, match="openings ran out after 4 games"):
        standings = arena.match(players, games=20, openings="two")
    assert (standings.games, standings.repeats, sum(standings.pentanomial)) == (20, 8, 2)
    with pytest.warns(UserWarning, match="ran out"):
        tested = arena.match(players, sprt=(0, 10), openings="two")
    assert (tested.games, tested.sprt.result) == (6, "inconclusive")


def test_sprt_stops_at_the_first_pair_past_a_bound_and_stays_stopped(stored):
    players = ["depth=2", "random"]
    won = arena.match(players, sprt=(0, 50), out="run")
    assert won.sprt.result == "H1"
    assert arena.match(players, sprt=(0, 50), games=won.games - 2).sprt.result == "inconclusive"
    assert arena.match(players, sprt=(0, 50), jobs=2) == won
    assert arena.match(players, sprt="0,50", out="run") == won == arena.read_results("run")
    assert len(stored("run")) == won.games
    assert arena.match(players[::-1], sprt=(0, 50)).sprt.result == "H0"


def test_the_engine_manages_its_clock():
    standings = arena.match(["engine", "depth=60"], games=2, tc="0.1+0.001", margin=5)
    assert (standings.games, standings.forfeits) == (2, [])


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("threads=2", "inside one pair of quotes"),
        ("", "neither an engine nor a limit"),
        ("engine", "needs a clock"),
        ("strong", "random, greedy"),
        ("dept=3", "did you mean depth="),
        ("depth=-1", "depth must be from 1 to 64"),
        ("depth=x", "whole number"),
        ("depth=1 depth=2", "exactly one value"),
        ("depth=1 threads=0", "threads"),
        ("time=nan", "time must be"),
        ("random depth=1", "no option depth="),
        ("gtp=gtp-rhino -l 3", "quote a value"),
        ("gtp=x init=komi 0", "'0' is not key=value; quote a value"),
        ("nboard=./ntest x depth=3", "'x' is not key=value; quote a value"),
        ("gtp=x arg.level=1", "no option arg.NAME=; it takes"),
        ("gtp=x evn.A=1", "did you mean env.NAME="),
        ("gtp='x", "left open"),
        ("gtp=x depth=3", "GTP cannot set a depth"),
        ("gtp=no-such-program", "no-such-program, which was not found"),
        ("nboard=x", "needs depth="),
        ("py=bot.py", "FILE.py:FUNCTION"),
        ("py=bot.py:choose", "cannot read bot.py"),
        ("depth=1 tc=fast", "such as 10"),
    ],
)
def test_bad_players_are_refused_before_a_file_is_made(cli, player, cause):
    assert cause in cli("othello", "match", player, "random", "--out", "run").refusal
    assert not Path("run").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--games", 0], "games must be"),
        (["--jobs", -1], "jobs must be"),
        (["--seed", -1], "seed must be"),
        (["--tc", "0+0"], "seconds of tc"),
        (["--sprt", "0,5", "random"], "two players"),
        (["--jobs", 2, "--in-process"], "one job"),
        (["--html", "no/page.html"], "no folder"),
        (["--html", "same", "--out", "same"], "different files"),
    ],
)
def test_bad_options(cli, options, cause):
    assert cause in cli("othello", "match", "random", "greedy", *options).refusal


def test_each_pairing_has_openings_of_its_own(stored):
    arena.match(["random"] * 6, games=60, out="run")
    assert len({game["opening"] for game in stored("run")}) == 30


@pytest.mark.parametrize("openings", [2, 3, 6, 7])
def test_each_pairing_plays_every_opening_before_it_repeats_one(openings):
    schedule = Schedule(players=4, table_size=2, gauntlet=False)
    games = range(openings * schedule.games_per_deal)
    played = {(*schedule.seats(n), schedule.deal(n, openings)) for n in games}
    assert len(played) == len(games)


def test_a_rating_that_rests_on_a_sweep_is_shown_as_a_bound(cli):
    match = ("othello", "match", "depth=4", "random", "greedy", "--games", 60)
    best, *others = cli(*match, "--json").json["players"]
    low, high = best["rating_interval"]
    assert (best["losses"], best["rating_error"], high) == (0, None, None)
    assert all(each["rating_error"] for each in others)
    assert f"≥ {low:+.1f}" in cli(*match).out


def test_games_on_a_clock_do_not_share_a_core(monkeypatch):
    monkeypatch.setattr("flipstakes.arena.runner.usable_cores", lambda: 3)
    with pytest.warns(UserWarning, match="1 and not 9 run at once"):
        arena.match(["depth=1 threads=2", "random"], games=2, tc="60", jobs=9)


def test_any_games_give_openings(cli):
    Path("games.pgn").write_text(
        '[Event "a"]\n1. f5 d6 (1... f6 2. e6 f4) 2. c3 d3 *\n\n[Event "b"]\ne6f4e3f6g5d6e7f5c5\n'
    )
    command = ["othello", "match", "random", "greedy", "--games", 6, "--out", "run.jsonl"]
    assert "give those too" in cli(*command, "--opening-moves", 3).refusal
    assert "--opening-moves" in cli(*command, "--openings", "games.pgn").refusal
    assert cli(*command, "--openings", "games.pgn", "--opening-moves", 3).status == 0
    played = [game.headers["Opening"] for game in othello.read_games("run.jsonl")]
    assert played[::2] == ["f5d6c3", "f5f6e6", "e6f4e3"]
    with pytest.warns(UserWarning, match="left out 1 game that ended within 9 moves"):
        arena.match(["random", "greedy"], games=2, openings="games.pgn", opening_moves=9)
