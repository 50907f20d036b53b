import pytest

from flipstakes import othello
from flipstakes.othello import built_in_openings


def test_the_built_in_set_is_large_and_distinct_under_symmetry():
    openings = built_in_openings()
    positions = {othello.Board.from_moves(opening).canonical() for opening in openings}
    assert len(positions) == len(openings) >= 20_000


def test_a_deeper_search_finds_the_built_in_set_near_even():
    engine = othello.Engine()
    sample = [othello.Board.from_moves(opening) for opening in built_in_openings()[::400]]
    assert sum(abs(engine.search(board, depth=10).score) for board in sample) / len(sample) < 2.5


def test_generated_openings_follow_their_arguments(cli, tmp_path):
    options = ["--count=20", "--moves=7", "--depth=3", "--within=1.5"]
    lines = cli("othello", "openings", *options, "--json").json["openings"]
    assert cli("othello", "openings", *options, "--out", tmp_path / "set").status == 0
    games = list(othello.read_games(tmp_path / "set"))
    assert [game.transcript() for game in games] == lines
    assert lines != cli("othello", "openings", *options, "--seed=1").out.split()
    assert [len(game.moves) for game in games] == [7] * 20
    for game in games:
        assert abs(othello.Engine(hash_mb=1).search(game.board, depth=3).score) <= 1.5


def test_asking_for_more_than_exist_ends():
    with pytest.raises(ValueError, match="found only 3 "):
        list(othello.generate_openings(4, moves=2, depth=1, within=64))
