"""Users' evaluations: the search against a naive minimax, the terms, fitting and files."""

import copy
import ctypes
import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from flipstakes import othello
from flipstakes.othello import PASS, Board, Color, Engine, Evaluation, batch

TABLE = np.random.default_rng(1).integers(-500, 500, 64)
EDGE, CORNER = "a1 b1 c1 d1", "a1 b1 a2"
SAMPLE = Path(__file__).parents[1] / "samples/othello-evaluation-v1.npz"


def played_out(seed, empties):
    rng, board = random.Random(seed), Board()
    while board.empties > empties and not board.is_over():
        board = board.play(rng.choice(board.legal_moves()))
    return board


@cache
def awkward_boards():
    """Middle games, boards with a pass at hand, and boards where a line ends the game early."""
    late = [played_out(seed, 5 + seed % 5) for seed in range(400)]
    passing = [each for each in late if any(c.legal_moves() == [PASS] for _, c in each.children())]
    wipe_out = "e6f4e3f6g5d6e7f5c5"
    endings = [Board.from_moves(wipe_out[:size]) for size in (12, 14, 16, 18)]
    forced = [each for each in late if each.legal_moves() == [PASS]]
    return (
        [played_out(seed, 50 - 5 * seed) for seed in range(8)] + passing[:8] + forced[:3] + endings
    )


def of_bits(own, other):
    total = 0.0
    for at in range(64):
        bit = np.uint64(1) << np.uint64(at)
        total += TABLE[at] * (((own & bit) != 0) * 1.0 - ((other & bit) != 0) * 1.0)
    return total


def of_board(board):
    return sum(
        int(TABLE[at]) * ((board.own >> at & 1) - (board.other >> at & 1)) for at in range(64)
    )


def evaluation_of(kind):
    if kind in ("njit", "cfunc"):
        numba = pytest.importorskip("numba")
        return numba.njit(of_bits) if kind == "njit" else numba.cfunc("f8(u8, u8)")(of_bits)
    if kind == "ctypes":
        signature = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_uint64, ctypes.c_uint64)
        return signature(lambda own, other: of_board(Board(own, other)))
    if kind == "cffi":
        ffi = pytest.importorskip("cffi").FFI()
        return ffi.callback("double(uint64_t, uint64_t)", lambda *bits: of_board(Board(*bits)))
    return of_board if kind == "python" else Evaluation(TABLE)


@cache
def minimax(board, depth, evaluate=of_board):
    """(rank, score): a won ending outranks every estimate, and a lost one is below them all."""
    if board.is_over():
        score = board.final_score() * (1 if board.turn is Color.BLACK else -1)
        return int(np.sign(score)), score
    if depth == 0:
        return 0, evaluate(board)
    replies = [minimax(board.play(m), depth - (m != PASS), evaluate) for m in board.legal_moves()]
    return max((-rank, -score) for rank, score in replies)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("kind", ["weights", "python", "ctypes", "cffi", "njit", "cfunc"])
def test_the_search_equals_minimax(kind, threads):
    engine = Engine(threads, 1, evaluation=evaluation_of(kind))
    for board in awkward_boards():
        for depth in (4, 1, 3):
            found = engine.search(board, depth=depth)
            assert found.score == minimax(board, depth)[1], (board, depth)
            if found.move is not None:
                rank, score = minimax(board.play(found.move), depth - (found.move != PASS))
                assert (-rank, -score) == minimax(board, depth)


def test_deep_searches_agree_on_any_threads_and_solve_exactly():
    mine = Evaluation(TABLE, mobility=30)
    one, two = Engine(evaluation=mine), Engine(2, evaluation=mine)
    for seed in range(6):
        board, late = played_out(seed, 40), played_out(seed, 12)
        assert one.search(board, depth=8).score == two.search(board, depth=8).score
        found = one.search(late, depth=12)
        assert (found.exact, found.score) == (True, Engine().solve(late).score)


def test_analysis_and_batches_score_every_move():
    engine, boards = Engine(hash_mb=1, evaluation=Evaluation(TABLE)), awkward_boards()
    scores = batch.analyze(batch.from_boards(boards), depth=3, engine=engine)
    for board, row in zip(boards, scores, strict=True):
        wanted = {move: -minimax(child, 3 - (move != PASS))[1] for move, child in board.children()}
        assert {at: each for at, each in enumerate(row) if not math.isnan(each)} == wanted
        if wanted:
            assert {each.move: each.score for each in engine.analyze(board, depth=3)} == wanted


def naive_terms(board, weights, stage):
    def lead(bits):
        return (bits & board.own).bit_count() - (bits & board.other).bit_count()

    passed = Board(board.other, board.own)
    total = weights["mobility"][stage] * (
        board.legal_bits.bit_count() - passed.legal_bits.bit_count()
    )
    total += weights["frontier"][stage] * lead(board.frontier())
    total += weights["stable"][stage] * lead(board.stable())
    total += sum(weights["squares"][stage].flat[at] * lead(1 << at) for at in range(64))
    for pattern, copies in ((EDGE, 1), (CORNER, 2)):  # Two symmetries give each corner.
        for image in (Board(board.own, board.other).transformed(each) for each in range(8)):
            digits = [[None, Color.BLACK, Color.WHITE].index(image[at]) for at in pattern.split()]
            total += weights[pattern][stage][sum(d * 3**n for n, d in enumerate(digits))] / copies
    return total


def arbitrary():
    rng = np.random.default_rng(2)
    counts = {name: rng.normal(size=3) for name in ("mobility", "frontier", "stable")}
    patterns = {EDGE: rng.normal(size=(3, 81)), CORNER: rng.normal(size=27)}
    return Evaluation(rng.normal(size=(3, 8, 8)), **counts, patterns=patterns, stages=3)


def test_each_term_counts_as_the_manual_says():
    mine = arbitrary()
    for empties in range(2, 61):
        board = played_out(empties, empties)
        wanted = naive_terms(board, mine.weights, (60 - board.empties) // 20)
        assert mine(board) == pytest.approx(wanted) == Engine(1, 1, evaluation=mine).evaluate(board)


def test_the_boards_questions():
    for seed in range(60):
        board = played_out(seed, seed)
        own, other = (board.black, board.white)[:: 1 if board.turn is Color.BLACK else -1]
        assert (board.own, board.other, board.lead) == (
            own,
            other,
            own.bit_count() - other.bit_count(),
        )
        assert board.legal_bits == sum(1 << move for move in board.legal_moves() if move != PASS)
        assert board.children() == [(move, board.play(move)) for move in board.legal_moves()]
        assert (board.planes() == batch.observations(batch.from_boards([board]))[0]).all()
        empty = [divmod(at, 8) for at in range(64) if board[at] is None]
        near = [
            at
            for at in range(64)
            if any(max(abs(at // 8 - r), abs(at % 8 - c)) == 1 for r, c in empty)
        ]
        assert board.frontier() == sum(1 << at for at in near) & (own | other)
        stable, end, rng = board.stable(), board, random.Random(seed)
        assert stable & 1 == (own | other) & 1
        while not end.is_over():
            end = end.play(rng.choice(end.legal_moves()))
            assert (end.black & stable, end.white & stable) == (
                board.black & stable,
                board.white & stable,
            )


def random_positions():
    games, seen = batch.Batch(300, seed=1), []
    for _ in range(60):
        seen.append(games.positions())
        games.step(games.random_actions())
    return np.concatenate(seen)


def test_fitting_recovers_the_weights_that_made_the_scores():
    positions, told = random_positions(), []
    truth = Evaluation(mobility=[1, 0.5], patterns={CORNER: np.arange(27) % 5 - 2}, stages=2)
    scores = batch.evaluate(positions, engine=Engine(evaluation=truth))
    blank = Evaluation(mobility=0, patterns=[CORNER], stages=2)
    fitted = blank.fit(positions, scores, on_progress=lambda *each: told.append(each))
    errors = batch.evaluate(positions, engine=Engine(evaluation=fitted)) - scores
    assert errors.std() < 0.05 * scores.std()
    assert fitted.weights["mobility"] == pytest.approx([1, 0.5], abs=0.03)
    assert (told[-1], fitted.is_fitted, blank.is_fitted) == ((100, 100), True, False)
    assert Engine(level=3, evaluation=fitted).search(Board()).move in Board().legal_moves()
    assert othello.review("e6f4e3f6g5d6e7f5c5", depth=2, engine=Engine(evaluation=fitted)).moves


def test_only_a_fitted_evaluation_gives_discs(tmp_path):
    engine = Engine(evaluation=of_board)
    for refused in (
        lambda: Engine(level=2, evaluation=Evaluation(1)),
        lambda: engine.search(Board(), level=2),
        lambda: othello.review("f5", engine=engine),
        lambda: othello.review_many(["f5"], engine=engine),
        lambda: othello.build_book([], tmp_path / "a.book", engine=engine),
    ):
        with pytest.raises(ValueError, match="only a fitted evaluation"):
            refused()


@pytest.mark.parametrize(
    ("answer", "kind", "words"),
    [
        (lambda: 1 / 0, ZeroDivisionError, "division"),
        (lambda: math.nan, ValueError, "NaN"),
        (lambda: None, TypeError, "a number, not NoneType"),
        (lambda: "3", TypeError, "a number, not str"),
    ],
)
def test_a_bad_answer_names_the_board_and_spoils_nothing(answer, kind, words):
    bad, is_broken = Board.from_moves("f5d6"), True
    engine = Engine(2, evaluation=lambda b: answer() if is_broken and b == bad else of_board(b))
    with pytest.raises(kind, match=words) as caught:
        engine.analyze(Board.from_moves("f5"), depth=3)
    assert bad.to_text() in " ".join([str(caught.value), *getattr(caught.value, "__notes__", [])])
    with pytest.raises(kind, match=words):
        batch.analyze(
            batch.from_boards([Board.from_moves("f5")]),
            engine=Engine(evaluation=lambda _: answer()),
        )
    is_broken = False
    assert engine.search(Board(), depth=4).score == minimax(Board(), 4)[1]


def test_numba_cannot_hide_an_exception():
    engine = Engine(
        evaluation=pytest.importorskip("numba").njit(lambda own, other: 1 / (own - own))
    )
    with pytest.raises(ValueError, match="NaN for the board"):
        engine.search(Board(), depth=1)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Evaluation(), "give squares"),
        (lambda: Evaluation(range(63)), r"squares must have the shape .* not \(63,\)"),
        (lambda: Evaluation([[1, 2], [3]]), "squares has rows of different"),
        (lambda: Evaluation(mobility="2"), "mobility must be numbers"),
        (lambda: Evaluation(stable=[1, math.nan], stages=2), "stable must be finite"),
        (lambda: Evaluation(patterns="a1 b1"), "patterns must be a list"),
        (lambda: Evaluation(patterns=["a1 a1"]), "'a1 a1': it must have from 1 to 10"),
        (lambda: Evaluation(patterns=["a1 z9"]), "'a1 z9'"),
        (lambda: Evaluation(patterns={"a1": [1, 2]}), r"'a1' must have the shape \(3,\)"),
        (lambda: Evaluation(1).fit(random_positions(), [1]), "scores must have the shape"),
        (lambda: Evaluation(1).fit([[1, 2]], [900]), r"scores\[0\] is 900"),
        (lambda: Evaluation(1, stages=2).fit([[1, 2]], [0]), "no position belongs to stage 2"),
        (lambda: Engine(evaluation=3), "evaluation must be"),
        (lambda: Engine(evaluation=ctypes.CFUNCTYPE(ctypes.c_int)(int)), "two uint64"),
    ],
)
def test_bad_input_is_named(make, words):
    with pytest.raises((ValueError, TypeError), match=words):
        make()


def test_files_keep_everything_and_run_nothing(tmp_path):
    path, board = tmp_path / "mine.npz", played_out(1, 30)
    arbitrary().save(path)
    for each in (path, SAMPLE):
        assert Engine(evaluation=each).evaluate(board) == pytest.approx(arbitrary()(board))
    with np.load(SAMPLE) as sample:
        changes = {"version 2": {"version": 2}, "damaged": {"weights": np.zeros((3, 5))}}
        changes |= {"allow_pickle": {"terms": np.array([print])}, "not an eval": {"format": ""}}
        for words, change in changes.items():
            np.savez(path, **(dict(sample) | change))
            with pytest.raises(ValueError, match=f"mine.npz: .*{words}"):
                Evaluation.load(path)
    whole = SAMPLE.read_bytes()
    for damaged in (b"", whole[:-30], whole[:900] + bytes(50) + whole[950:]):
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match="damaged"):
            Evaluation.load(path)


@pytest.mark.parametrize("kind", ["weights", "python", "cfunc"])
def test_copies_and_pickles_keep_the_evaluation(kind):
    engine, board = Engine(evaluation=evaluation_of(kind)), played_out(3, 40)
    for twin in (copy.copy(engine), pickle.loads(pickle.dumps(engine))):
        assert twin.search(board, depth=2).score == minimax(board, 2)[1]


def test_batches_prove_outcomes_report_progress_and_use_an_executor():
    positions = batch.from_boards([played_out(seed, 10) for seed in range(300)])
    solved, level = batch.solve(positions), Engine(level=2, seed=5)
    with ThreadPoolExecutor(2) as pool:
        for executor in (None, pool):
            told = []
            found = batch.solve(
                positions,
                wld=True,
                executor=executor,
                on_progress=lambda *each, to=told: to.append(each),
            )
            assert (found.scores == np.sign(solved.scores)).all()
            assert found.exact.all()
            assert told[-1] == (300, 300)
        twice = np.concatenate([positions, positions])
        here, there = (batch.search(twice, engine=level, executor=each) for each in (None, pool))
        assert (here.actions == there.actions).all()
        every = batch.analyze(positions, depth=64, executor=pool)
    is_on = batch.legal_masks(positions).any(axis=1)
    assert (np.nanmax(every[is_on], axis=1) == solved.scores[is_on]).all()
