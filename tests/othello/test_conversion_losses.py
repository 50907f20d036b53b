"""What a conversion must not lose or distort."""

import io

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
