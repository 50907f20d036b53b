"""Levels, whole and fractional."""

import pickle

import pytest

from flipstakes import arena, othello
from flipstakes.othello import Engine, Limit
from tests.othello.learners import game_between


def test_a_level_keeps_its_number():
    assert (Limit(level=4.25).level, repr(Limit(level=3.0))) == (4.25, "Limit(level=3)")
    assert "level=4.5" in repr(pickle.loads(pickle.dumps(Engine(level=4.5))))


@pytest.mark.parametrize("level", [0.99, 10.01, float("nan"), 10**400])
def test_a_level_outside_the_range_is_refused(level):
    with pytest.raises(ValueError, match="level must be from 1 to 10"):
        Engine(level=level)


@pytest.mark.parametrize(("weaker", "stronger"), [(1, 1.5), (2.25, 2.75), (4, 4.5), (5, 5.5)])
def test_half_a_step_is_felt_and_is_no_wall(weaker, stronger):
    players = [f"level={stronger}", f"level={weaker}"]
    assert 0.6 < arena.match(players, games=200, seed=1, in_process=True).players[0].share < 0.88


def test_the_first_level_takes_a_corner_that_is_best():
    boards = (board for seed in range(40) for board in game_between(None, None, seed).boards())
    offered = [board for board in boards if board.legal_bits & 0x8100_0000_0000_0081]
    judge, beginner = Engine(hash_mb=1), Engine(hash_mb=1, level=1)
    best = [board for board in offered if judge.search(board, depth=3).move in CORNERS]
    taken = [beginner.search(board).move in CORNERS for board in best]
    assert sum(taken) > 2 / 3 * len(taken) > 10


CORNERS = [othello.Move(name) for name in ("a1", "h1", "a8", "h8")]
