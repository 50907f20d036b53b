import dataclasses
from xml.etree import ElementTree

import pytest

from flipstakes import othello
from flipstakes.othello import Board, Color, Move

MUST_PASS = "f5f6d3g5h5h4f7h6"


def texts(picture):
    return [each.text for each in ElementTree.fromstring(picture) if each.tag.endswith("text")][16:]


def test_simple_questions_agree_with_the_rules_all_through_a_game():
    for board in othello.Game(MUST_PASS + "c5").boards():
        symbols = {Color.BLACK: "X", Color.WHITE: "O", None: "-"}
        assert "".join(symbols[board[square]] for square in range(64)) == board.to_text()[:64]
        assert [move for move in range(65) if board.is_legal(move)] == board.legal_moves()
        for move in board.legal_moves():
            after = board.play(move)
            assert board.flips(move) == [s for s in range(64) if board[s] and board[s] != after[s]]
    assert (Board()["D4"], Board().is_legal("d3"), Board().flips("a1")) == (Color.WHITE, True, [])
    for wrong in ("z9", "pass", 65):
        with pytest.raises(othello.InvalidMoveError):
            Board()[wrong]


def test_playing_gives_a_new_game():
    game = othello.Game(MUST_PASS, headers={"Black": "Ann"})
    longer = game.play("c5")
    assert longer == othello.Game(MUST_PASS + "c5", headers=game.headers)
    assert (len(game.moves), longer.headers is game.headers) == (8, False)
    with pytest.raises(othello.IllegalMoveError):
        othello.Game("e6f4e3f6g5d6e7f5c5").play("pass")


def test_a_picture_has_its_marks_and_scores_as_text():
    picture = othello.svg(Board(), marks={"a1": "<b>"}, scores={"f5": -1.25, Move("d3"): 4})
    assert texts(picture) == ["<b>", "+4", "-1.2", "Black to move"]
    assert picture.count("#ffd54a") == 1
    assert (
        len(
            texts(
                othello.svg(Board(), scores=othello.Engine().analyze(Board(), depth=1), caption="")
            )
        )
        == 4
    )


def test_users_text_stays_text_in_a_notebook():
    game = othello.Game("f5d6", headers={"Black": "<script>"})
    review = othello.review(game, depth=1)
    for shown in (game, review, othello.ReviewSummary([review, review])):
        assert "&lt;script&gt;" in shown._repr_html_()
        assert "<script>" not in shown._repr_html_()


def test_rows_are_dataclasses_which_is_what_pandas_takes():
    result = othello.Engine().search(Board(), depth=2)
    assert dataclasses.asdict(result).keys() == result.to_dict().keys()
    assert f"<td>{result.move}</td>" in result._repr_html_()
    move = othello.review("f5d6", depth=1).moves[0]
    assert dataclasses.asdict(move).keys() == move.to_dict().keys()
