import io
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest

from flipstakes import othello
from flipstakes.othello import PASS, Color

GAME = (
    "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
    "a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1"
)
WIPE_OUT = "e6f4e3f6g5d6e7f5c5"
QUICK = {"depth": 3, "exact": 10}


def check_against_fresh_solves(review):
    engine = othello.Engine(hash_mb=4)

    def solved(board):
        engine.clear()
        return engine.solve(board).score

    for each in review.moves:
        if each.exact:
            assert each.best_score == solved(each.board) == -solved(each.board.play(each.best))
            assert each.score == -solved(each.board.play(each.move))
            end = othello.Game(each.pv, each.board).board
            assert end.is_over()
            assert end.final_score() == each.best_score * (1 if each.color == Color.BLACK else -1)


def test_exact_scores_equal_fresh_solves():
    review = othello.review(GAME, depth=4)
    assert [each.move for each in review.moves] == review.game.moves
    assert all(each.exact for each in review.moves if each.board.empties <= 20)
    assert not any(each.exact for each in review.moves[:30])
    check_against_fresh_solves(review)


def test_exact_scores_of_real_games_equal_fresh_solves_across_passes(data):
    games = othello.read_games(data / "wthor" / "WTH_2023.wtb")
    passing = islice((game for game in games if game.moves.count(PASS) > 1), 12)
    for review in othello.review_many(passing, depth=2, exact=15, jobs=1):
        assert any(each.move == PASS and each.exact for each in review.moves)
        check_against_fresh_solves(review)


@pytest.mark.parametrize("moves", [GAME, GAME[:70], WIPE_OUT, "f5f6d3g5h5h4f7h6c5"])
def test_a_move_loses_only_to_a_better_one_and_proofs_join_up(moves):
    review = othello.review(moves, **QUICK)
    for each in review.moves:
        assert each.loss >= 0
        assert (each.loss == 0) == (each.best == each.move)
        othello.Game(each.pv, each.board)
    assert all(one.score == -two.best_score for one, two in pairwise(review.moves) if one.exact)


def test_a_move_is_judged_by_the_book_where_that_holds_it():
    review = othello.review("f5d6c3d3c4f4c5b3c2e3d2c6b4a3g3")
    with othello.Book.built_in() as book:
        for each in review.moves[1:]:
            scores = {known.move: known.score for known in book.moves(each.board)}
            assert each.loss == pytest.approx(max(scores.values()) - scores[each.move], abs=0.02)
    assert (review.moves[-1].mark, review.turning_point) == ("", None)


def test_an_estimate_is_worded_as_one():
    review = othello.review("f5d6c3d3c4g5", depth=6)
    assert review.conclusion.startswith("The game seems to turn at move 6: by estimate, White's g5")
    assert "Loses about" in review.annotated().notes[-1].comment


def test_a_mark_needs_a_deeper_search_to_agree(tmp_path):
    game = othello.Game("f5d6c3d3c4")
    fork = list(game.boards())[2]

    class Hasty(othello.Engine):
        def analyze(self, board, depth, moves=None, **limits):
            if board == fork and depth == 12:
                return [guess(5, othello.Game("c4", fork).moves)]
            return [guess(0, [move]) for move in moves or board.legal_moves()[:1]]

    assert othello.review(game, engine=Hasty(book=empty_book(tmp_path))).moves[2].loss == 0


def test_the_turning_point_is_the_move_that_gave_the_result_away():
    engine = othello.Engine(hash_mb=4)
    board, (best, *_, worst) = next(
        (board, results)
        for board in reversed(list(othello.Game(GAME).boards()))
        if (results := engine.analyze(board, depth=64))[0].score > 0 > results[-1].score
    )
    review = othello.review(othello.Game(worst.pv, board), exact=board.empties)
    assert review.turning_point is review.moves[0]
    assert review.loss(board.turn) == best.score - worst.score
    assert review.loss(board.turn.opponent) == 0
    assert othello.review(othello.Game(best.pv, board), exact=board.empties).turning_point is None


def test_given_moves_are_skipped_and_the_rest_are_reported_last_first():
    seen = []
    review = othello.review(GAME, skip=8, on_move=seen.append, **QUICK)
    assert (review.moves[0].number, str(review.moves[0].move)) == (9, "c3")
    assert tuple(reversed(seen)) == review.moves
    assert othello.review("", **QUICK).moves == ()


def test_a_move_is_no_worse_than_its_mirror_image():
    for moves in ("f5f4f3g4", "d3c3", "c4e3", "e6d6"):
        assert othello.review(moves, **QUICK).moves[0].loss == 0


def test_an_engine_with_a_level_reviews_at_full_strength():
    weak = othello.Engine(level=1, seed=1)
    assert othello.review(GAME, engine=weak, **QUICK) == othello.review(GAME, **QUICK)


def test_many_games_give_the_same_reviews_anywhere_and_sum_up_by_player():
    games = [
        othello.Game(GAME, headers={"Black": "Ann", "White": "Bo"}),
        othello.Game(WIPE_OUT, headers={"White": "Ann"}),
    ]
    reviews = [othello.review(game, **QUICK) for game in games]
    assert list(othello.review_many(games, jobs=2, **QUICK)) == reviews
    with ThreadPoolExecutor(1) as executor:
        assert list(othello.review_many(games, executor=executor, **QUICK)) == reviews
    assert pickle.loads(pickle.dumps(reviews)) == reviews
    players = {each.name: each for each in othello.ReviewSummary(reviews).players}
    assert {name: each.games for name, each in players.items()} == {"Ann": 2, "Bo": 1, "Black": 1}
    lost = reviews[0].loss(Color.BLACK) + reviews[1].loss(Color.WHITE)
    assert players["Ann"].loss == pytest.approx(lost)


@pytest.mark.parametrize("bad", [{"depth": 0}, {"exact": 65}, {"skip": -1}])
def test_limits_are_checked_at_once(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        othello.review_many([], **bad)


def test_the_turning_point_is_a_marked_mistake():
    board = othello.Board()
    slip = othello.ReviewedMove(
        1, board, othello.Move("f5"), 0.9, 1.1, False, (othello.Move("e6"),)
    )
    assert othello.Review(othello.Game("f5"), (slip,)).turning_point is None


def guess(score, line):
    return SimpleNamespace(score=score, move=line[0], pv=line, lower=-64, exact=False)


def empty_book(folder):
    othello.build_book([], path := folder / "empty.sqlite")
    return path


@pytest.mark.parametrize(("line", "loss"), [("c4d3c3", 0), ("c4d3c5", 5)])
def test_a_better_line_costs_nothing_if_it_only_transposes(tmp_path, line, loss):
    game = othello.Game("f5d6c3d3c4")
    fork = list(game.boards())[2]

    class Hopeful(othello.Engine):
        def analyze(self, board, **limits):
            if board == fork:
                return [guess(5, othello.Game(line, fork).moves)]
            return [guess(0, board.legal_moves()[:1])]

    assert othello.review(game, engine=Hopeful(book=empty_book(tmp_path))).moves[2].loss == loss


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (f'[Variant "XOT"]\n{GAME[:24]}', 9),
        (f'[Opening "e6f6f5"]\n{GAME[:24]}', 4),
        (f'[Opening "f5d6"]\n[Event "Foxotrot"]\n{GAME[:24]}', 1),
        ('{"position": {"startPos": "F5D6", "moves": [{"m": "c3"}]}}', 3),
        (Path(__file__).parents[1].joinpath("samples", "othello-match-v1.jsonl").read_text(), 11),
    ],
    ids=["xot", "opening", "neither", "quest", "match"],
)
def test_an_opening_that_the_file_records_as_given_is_not_judged(text, first):
    game = next(othello.read_games(io.StringIO(text)))
    assert othello.review(game, **QUICK).moves[0].number == first
