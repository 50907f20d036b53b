"""Several result files make one table of ratings."""

import math
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from flipstakes import arena, othello


def ratings(standings):
    return {each.name: each.rating for each in standings.players}


def lead(standings):
    """The Elo of a match of two, with the one drawn game that ratings add."""
    first = standings.players[0]
    points = first.wins + first.draws / 2 + 0.5
    return 400 * math.log10(points / (standings.games + 1 - points))


def test_a_chain_of_matches_adds_up_from_the_anchor(cli):
    upper = arena.match(["depth=2", "depth=1"], games=40, out="a")
    lower = arena.match(["greedy", "depth=1"], games=40, out="b")
    pooled = cli("results", "a", "b", "--anchor", "depth=1=1500", "--json", "--html=p.html").json
    found = {each["name"]: (each["rating"], each["rating_error"]) for each in pooled["players"]}
    assert found["depth=1"] == (1500, 0)
    assert found["depth=2"][0] == pytest.approx(1500 + lead(upper))
    assert found["depth=2"][1] == pytest.approx(upper.elo_error, rel=0.15)
    assert found["greedy"][0] == pytest.approx(1500 + lead(lower))
    assert pooled["games"] == 80
    assert "+1500.0 (anchor)" in Path("p.html").read_text()
    assert cli("results", "a").out == f"{upper}\n"


def test_the_pairings_of_a_round_robin_pool_to_its_ratings():
    a, b, c = "depth=3", "depth=2", "depth=1"
    options = {"openings": othello.built_in_openings()[:10]}
    for name, players in {"ab": [a, b], "ca": [c, a], "bc": [b, c]}.items():
        arena.match(players, games=20, out=name, **options)
    whole = ratings(arena.match([a, b, c], games=60, **options))
    assert ratings(arena.pool_results(["ab", "ca", "bc"])) == pytest.approx(whole)


def test_the_same_games_are_no_new_evidence():
    arena.match(["depth=2", "depth=1"], games=20, out="a")
    arena.match(["depth=1", "depth=2"], games=20, out="b")
    shutil.copy("a", "copy")
    pooled = arena.pool_results(["a", "b", "copy", "./a"])
    assert (pooled.games, pooled.repeats) == (60, 20)
    assert pooled.players[0].rating_error == arena.pool_results(["a"]).players[0].rating_error


def test_another_player_under_the_same_name_is_rated_apart():
    arena.match({"new": "depth=2", "old": "depth=1"}, games=4, out="a")
    arena.match({"new": "depth=3", "old": "depth=1"}, games=4, out="b")
    with pytest.warns(UserWarning, match="new in b is rated as another player, as its depth"):
        assert list(ratings(arena.pool_results(["a", "b"]))) == ["new", "old", "new (b)"]


def test_tables_of_long_shot_pool_too():
    arena.match(["greedy", "random", "random"], game="longshot", games=30, out="a")
    arena.match(["random", "greedy"], game="longshot", games=10, out="b")
    found = ratings(arena.pool_results(["a", "b"], anchor=("random", 0)))
    assert found["greedy"] > 200 > abs(found["random #2"])


def test_what_cannot_be_pooled_is_refused(cli):
    arena.match(["depth=2", "depth=1"], games=2, out="a")
    arena.match(["greedy", "random"], games=2, out="b")
    arena.match(["greedy", "random"], game="longshot", games=2, out="c")
    assert "links depth=2 to greedy" in cli("results", "a", "b").refusal
    assert "c: it holds a match of longshot" in cli("results", "a", "c").refusal
    assert "none of the players: depth=2, depth=1" in cli("results", "a", "--anchor=x=0").refusal
    assert "takes NAME=ELO" in cli("results", "a", "--anchor=1500").refusal
    assert "Elo must be from" in cli("results", "a", "--anchor=depth=1=nan").refusal


def test_the_page_of_the_largest_field_is_translated():
    few = arena.match(["random", "greedy", "depth=1"], games=6)
    players = [replace(few.players[0], name=f"p{number}") for number in range(256)]
    many = replace(few, players=players, cross_table=None, _shown=[], _history=[])
    many.write_html("page.html", lang="ja")
    assert "p254 対 p255" in Path("page.html").read_text("utf-8")
