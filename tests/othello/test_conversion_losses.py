"""What a conversion must not lose or distort."""

import io
import random
import re
import warnings
from collections import Counter

import pytest

from flipstakes import othello


def test_variations_need_no_tag_and_outlive_a_format_without_them(tmp_path):
    (game,) = othello.read_games(io.StringIO("1. f5 d6 (1... f6 {mine} 2. e6) 2. c3"))
    assert [line.transcript() for line in game.lines()] == ["f5d6c3", "f5f6e6"]
    othello.write_games([game], path := tmp_path / "kept.pgn")
    with pytest.raises(ValueError, match="cannot hold variations"):
        othello.write_games([othello.Game("f5")], path, format="ggf")
    assert len([*next(othello.read_games(path)).lines()]) == 2


def test_a_blunder_in_a_game_does_not_flatter_the_move_before_it(tmp_path):
    before, engine = othello.Board.from_moves("f5d6"), othello.Engine()
    worst = engine.analyze(before.play("c5"), depth=6)[-1]
    othello.build_book([othello.Game(f"f5d6c5{worst.move}")], tmp_path / "a.sqlite", depth=6)
    othello.convert_book(tmp_path / "a.sqlite", tmp_path / "a.egbk3")
    othello.convert_book(tmp_path / "a.egbk3", tmp_path / "b.sqlite")
    with othello.Book(tmp_path / "a.sqlite") as ours, othello.Book(tmp_path / "b.sqlite") as back:
        (played,) = ours.moves(before)
        assert -worst.score > played.score + 4
        scores = {each.move: each.score for each in back.moves(before)}
    assert scores[played.move] == pytest.approx(played.score, abs=2)


@pytest.mark.parametrize("format", ["pgn", "ggf", "sgf", "transcript", "obf"])
def test_games_written_together_lose_what_each_loses_alone(format):
    chance = random.Random(1)
    names = ["Black", "Event", "Round", "Site", "Result", "BlackElo", "TheoreticalResult"]
    values = [
        "Ann",
        "Bo b",
        "?",
        "0.0.0",
        "0",
        "x(1)",
        "a;b",
        "a]",
        "1-0",
        "é",
        "a.",
        " a",
        "32-32",
    ]
    games = [
        othello.Game(
            chance.choice(["", "f5", "e6f4e3f6g5d6e7f5c5"]),
            headers={chance.choice(names): chance.choice(values)},
        )
        for _ in range(400)
    ]

    def lost(some):
        with warnings.catch_warnings(record=True, action="always") as caught:
            othello.write_games(some, io.BytesIO(), format=format)
        found = re.findall(
            r"(?:hold |, )([\w ]+) \((\d+) game", " ".join(str(each.message) for each in caught)
        )
        return Counter({name: int(count) for name, count in found})

    alone = sum((lost([game]) for game in games), Counter())
    assert lost(games) == alone
    assert alone
