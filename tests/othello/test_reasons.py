"""Why a move was a mistake, what mattered most, and the sums over many games."""

import copy
import pickle
from collections import Counter

import pytest

from flipstakes import othello
from flipstakes.othello import Color
from tests.othello.learners import KINDS, game_between, is_true


@pytest.fixture(scope="module")
def reviews():
    games = [game_between(1 + seed % 3, None if seed % 4 == 0 else 2.5, seed) for seed in range(24)]
    return list(othello.review_many(games, depth=4, exact=10, jobs=1))


def test_every_reason_is_true_of_the_move_and_not_of_the_better_one(reviews):
    found = [(move, each) for review in reviews for move in review.moves for each in move.explain()]
    assert [(move, each) for move, each in found if not is_true(move, each)] == []
    assert {each.key for move, each in found} == set(KINDS)


def test_the_naive_check_refuses_a_reason_for_the_wrong_squares(reviews):
    for move in reviews[1].moves:
        for each in move.explain():
            spare = next(at for at in range(27, 64) if at not in each.squares)
            assert not is_true(move, each._replace(squares=(*each.squares, 0, 7, 56, 63, spare)))


def test_most_blunders_have_a_reason_and_no_good_move_has_one(reviews):
    moves = [move for review in reviews for move in review.moves]
    blunders = Counter(bool(move.reasons) for move in moves if move.mark == "??")
    assert blunders[True] > 2 * blunders[False]
    assert not any(move.reasons for move in moves if not move.mark)
    assert all(move.reasons == tuple(each.key for each in move.explain()) for move in moves)


def test_a_corner_that_is_given_away_is_named():
    board = othello.Board.from_text(
        "------------------XXXX----XOOX----XXXX----O--X------------------ X"
    )
    (move,) = othello.review(othello.Game("b7", board)).moves
    first = move.explain()[0]
    assert (first.key, first.text) == ("gives_corner", "It lets White take the corner a8.")
    assert (first.board, first.squares) == (board.play("b7"), (othello.Move("a8"),))
    assert pickle.loads(pickle.dumps(first)) == copy.deepcopy(first) == first


def test_a_lost_result_matters_more_than_discs_lost_in_a_lost_game():
    board, move = othello.Board(), othello.Move("f5")
    scores = [(-30, -60), (2, -2), (-40, -58), (0, -9), (10, 3), (5, 4)]
    moves = [
        othello.ReviewedMove(number, board, move, after, before, number == 2, (move,))
        for number, (before, after) in enumerate(scores, 1)
    ]
    review = othello.Review(othello.Game(), tuple(moves))
    assert [each.number for each in review.moments(Color.BLACK)] == [2, 4, 5]
    assert review.moments(Color.WHITE) == []


def test_a_report_leads_with_the_moments(reviews):
    text, first = str(reviews[0]), reviews[0].moments(Color.BLACK)[0]
    assert text.split("\n\n")[1].startswith(f"What mattered most for Black:\n  {first.number}. ")


def test_losses_sum_by_reason_and_by_phase(reviews):
    summary = othello.ReviewSummary(reviews)
    for player in summary.players:
        own = [m for review in reviews for m in review.moves if str(m.color) == player.name]
        late = sum(move.loss for move in own if move.number > 40)
        corners = sum(move.loss for move in own if move.reasons[:1] == ("gives_corner",))
        assert sum(player.by_phase.values()) == pytest.approx(player.loss)
        assert player.by_phase["endgame"] == pytest.approx(late)
        assert player.by_reason["gives_corner"] == pytest.approx(corners)
        assert sum(player.by_reason.values()) == pytest.approx(sum(m.loss for m in own if m.mark))
    assert "Mostly because" in str(summary)


def test_a_turn_does_not_hide_between_two_estimates():
    first, move = othello.Board(), othello.Move("f5")
    gift = othello.ReviewedMove(1, first, move, 0.2, 8.7, False, (move,))
    returned = othello.ReviewedMove(2, first.play(move), move, -10.6, -2.3, False, (move,))
    assert othello.Review(othello.Game(), (gift, returned)).turning_point is returned
