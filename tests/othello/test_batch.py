import os
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

from flipstakes import othello
from flipstakes.othello import PASS, Board, Color, Engine, batch
from flipstakes.othello.batch import Batch

MUST_PASS = Board.from_moves("f5f6d3g5h5h4f7h6")
WIPE_OUT = Board.from_moves("e6f4e3f6g5d6e7f5c5")


def after(steps, size=9):
    games = Batch(size, seed=1, auto_reset=False)
    for _ in range(steps):
        games.step(games.random_actions())
    return games


def movers_score(board):
    return board.final_score() * (1 if board.turn is Color.BLACK else -1)


def test_ten_thousand_games_equal_board_step_by_step():
    size = 10_003
    games = Batch(size, seed=1, auto_reset=False, reward="discs")
    boards, passes = [Board()] * size, 0
    while not all(was_over := [board.is_over() for board in boards]):
        masks = np.zeros((size, 65), bool)
        legal = [board.legal_moves() for board in boards]
        rows = np.repeat(np.arange(size), [len(moves) for moves in legal])
        masks[rows, np.frombuffer(b"".join(map(bytes, legal)), np.uint8)] = True
        assert np.array_equal(games.legal_masks(), masks)
        squares = batch.from_boards(boards).astype("<u8").view(np.uint8)
        planes = np.unpackbits(squares, axis=1, bitorder="little").reshape(size, 2, 8, 8)
        assert np.array_equal(games.observations(), planes)

        actions = games.random_actions()
        rewards, done = games.step(actions)
        passes += masks[:, PASS].sum()
        moves = zip(boards, actions.tolist(), was_over, strict=True)
        boards = [board if over else board.play(action) for board, action, over in moves]
        assert list(games) == boards
        assert done.tolist() == [board.is_over() for board in boards]
        ended = np.flatnonzero(done & ~np.array(was_over))
        assert rewards[ended].tolist() == [-movers_score(boards[row]) for row in ended]
        assert not np.delete(rewards, ended).any()
    assert passes > 1000


def test_board_equals_open_spiel_on_ten_thousand_games():
    game, rng = pytest.importorskip("pyspiel").load_game("othello"), random.Random(1)
    returns = {Color.BLACK: [1, -1], Color.WHITE: [-1, 1], None: [0, 0]}
    for _ in range(10_000):
        board, state = Board(), game.new_initial_state()
        while moves := board.legal_moves():
            assert moves == state.legal_actions()
            move = rng.choice(moves)
            board = board.play(move)
            state.apply_action(move)
        assert state.is_terminal()
        assert state.returns() == returns[board.winner()]


def test_every_kernel_plays_the_same_games():
    code = (
        "from flipstakes.othello import batch; games = batch.Batch(99, seed=1)\n"
        "for _ in range(200): print(games.step(games.random_actions()), games.positions())"
    )
    outputs = set()
    for kernel in ("portable", "avx2", "avx512", "neon"):
        environment = os.environ | {"FLIPSTAKES_KERNEL": kernel}
        done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
        if b"runs only" not in done.stderr:
            outputs.add((done.returncode, done.stdout))
    assert [status for status, _ in outputs] == [0]


def test_a_game_that_ends_restarts_in_the_same_step():
    games = Batch.from_boards([Board.from_moves("e6f4e3f6g5d6e7f5"), MUST_PASS, WIPE_OUT])
    rewards, done = games.step([othello.Move("c5"), PASS, 0])
    assert (rewards.tolist(), done.tolist()) == ([1, 0, 0], [True, False, True])
    assert list(games) == [Board(), MUST_PASS.play(PASS), Board()]
    assert games.turns().tolist() == [0, 1, 0]


def test_reset():
    games = after(3, size=3)
    games.reset(np.array([False, True, False]))
    assert [board == Board() for board in games] == [False, True, False]
    games.reset()
    assert set(games) == {games[-1]} == {Board()}


def test_random_actions_are_uniform():
    actions, counts = np.unique(Batch(40_000, seed=1).random_actions(), return_counts=True)
    assert actions.tolist() == Board().legal_moves()
    assert abs(counts - 10_000).max() < 4 * (40_000 * 0.25 * 0.75) ** 0.5


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([19, 19, 0], othello.IllegalMoveError, r"actions\[2\]: a1 is illegal"),
        ([19, 64, 19], othello.IllegalMoveError, r"actions\[1\]: pass is illegal"),
        ([19, 19, 19 + 256], othello.InvalidMoveError, r"actions\[2\] is 275"),
        ([19, -45, 19], othello.InvalidMoveError, r"actions\[1\] is -45"),
        ([19, 19], ValueError, r"actions must have the shape \(3,\)"),
        ([19.0] * 3, TypeError, "actions must have an integer dtype"),
    ],
)
def test_a_bad_action_changes_nothing(actions, error, cause):
    games, out = Batch(3), (np.full(3, 7, np.float32), np.ones(3, bool))
    with pytest.raises(error, match=cause):
        games.step(actions, out)
    assert list(games) == [Board()] * 3
    assert (out[0].tolist(), out[1].all()) == ([7] * 3, True)


def test_awkward_inputs_work():
    read_only = np.broadcast_to(np.uint8(19), 4)
    for actions in (read_only, np.full(8, 19)[::-2], np.full(4, 19, ">i2")):
        games = Batch(4)
        games.step(actions)
        assert set(games) == {Board().play(19)}
    shared = np.full(4, 19, np.int32)
    assert not Batch(4).step(shared, (shared.view(np.float32), np.empty(4, bool)))[0].any()
    positions = after(20).positions()
    for same in (np.asfortranarray(positions), positions.astype(">u8"), positions.tolist()):
        assert np.array_equal(batch.evaluate(same), batch.evaluate(positions))


def test_empty_arrays_work():
    games, positions = Batch(0), batch.from_boards([])
    assert [array.shape for array in games.step([])] == [(0,), (0,)]
    assert games.observations().shape == batch.observations(positions).shape == (0, 2, 8, 8)
    assert len(batch.solve(positions).scores) == len(batch.evaluate([])) == 0
    assert len(batch.from_games([]).actions) == len(batch.transform_positions(positions, 3)) == 0


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint8, np.float32])
def test_it_writes_into_the_callers_arrays(dtype):
    games, planes, masks = after(9), np.ones((9, 2, 8, 8), dtype), np.ones((9, 65), dtype)
    assert games.observations(planes) is planes
    assert np.array_equal(planes, batch.observations(games.positions()))
    assert np.array_equal(games.legal_masks(masks), batch.legal_masks(games.positions()))


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        (np.empty((2, 64), bool), "out must have the shape"),
        (np.empty((2, 65), np.int64), "out must have the dtype"),
        (np.empty((4, 65), bool)[::2], "contiguous"),
        (np.broadcast_to(True, (2, 65)), "read-only"),
        (np.empty(521, np.uint8)[1:].view(np.float32).reshape(2, 65), "aligned"),
        ([], "NumPy array"),
    ],
)
def test_an_unfit_out_is_refused(out, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Batch(2).legal_masks(out)


def test_overlapping_outputs_are_refused():
    rewards = np.empty(4, np.float32)
    with pytest.raises(ValueError, match="overlap"):
        Batch(4).step([19] * 4, (rewards, rewards.view(bool)[:4]))


@pytest.mark.parametrize("call", [batch.evaluate, batch.solve, batch.observations])
def test_bad_positions_are_named(call):
    with pytest.raises(ValueError, match=r"positions\[1\]: both sides have a disc on b1"):
        call([(1, 2), (3, 6)])
    with pytest.raises(TypeError, match="dtype uint64"):
        call(np.zeros((1, 2)))
    with pytest.raises(ValueError, match=r"shape \(n, 2\)"):
        call(np.zeros(2, np.uint64))


@pytest.mark.parametrize("jobs", [1, 3])
def test_searches_equal_the_engines(jobs):
    boards = [*after(50), MUST_PASS, WIPE_OUT]
    positions = batch.from_boards(boards)
    assert batch.evaluate(positions, jobs=jobs).tolist() == list(map(Engine().evaluate, boards))
    for found, one in [
        (batch.search(positions, depth=3, jobs=jobs), lambda at: Engine().search(at, depth=3)),
        (batch.solve(positions, nodes=9999, jobs=jobs), lambda at: Engine().solve(at, nodes=9999)),
        (batch.search(positions, engine=Engine(level=1)), lambda at: Engine(level=1).search(at)),
    ]:
        expected = [(each.move or PASS, each.score, each.exact) for each in map(one, boards)]
        assert list(zip(*found, strict=True)) == expected


def test_symmetries_keep_positions_actions_and_masks_together():
    games, symmetry = after(11, size=8), np.arange(8)
    images = Batch.from_boards(board.transformed(index) for index, board in enumerate(games))
    assert np.array_equal(
        batch.transform_positions(games.positions(), symmetry), images.positions()
    )
    assert np.array_equal(
        batch.transform_policies(games.legal_masks(), symmetry), images.legal_masks()
    )
    actions = games.random_actions()
    games.step(actions)
    images.step(batch.transform_actions(actions, symmetry))
    assert list(images) == [board.transformed(index) for index, board in enumerate(games)]
    with pytest.raises(ValueError, match=r"symmetry\[1\] must be from 0 to 7, not 8"):
        batch.transform_actions([0, 0], [0, 8])


def test_games_become_examples():
    passing = othello.Game([PASS, MUST_PASS.play(PASS).legal_moves()[0]], MUST_PASS)
    won = othello.Game("f4e3f6g5d6e7f5c5", Board().play("e6"))
    examples = batch.from_games([passing, othello.Game(), won])
    boards = [*list(passing.boards())[:-1], *list(won.boards())[:-1]]
    assert np.array_equal(examples.positions, batch.from_boards(boards))
    assert examples.actions.tolist() == passing.moves + won.moves
    assert examples.games.tolist() == [0] * 2 + [2] * 8
    assert np.array_equal(examples.outcomes, [np.nan] * 2 + [-64, 64] * 4, equal_nan=True)


def test_a_pickled_batch_goes_on_alike():
    games = after(31)
    copied = pickle.loads(pickle.dumps(games))
    for _ in range(40):
        games.step(games.random_actions())
        copied.step(copied.random_actions())
    assert list(copied) == list(games)
