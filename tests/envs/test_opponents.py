"""Any player as the opponent, and agents that are truncated."""

import pickle
import shlex

import pytest

from flipstakes import arena, othello
from flipstakes.othello import batch

envs = pytest.importorskip("flipstakes.envs", exc_type=ImportError)


def first(board):
    return board.legal_moves()[0]


def play_out(env, seed=1):
    _, info = env.reset(seed=seed)
    while "score" not in info:
        *_, info = env.step(info["action_mask"].argmax())
    env.close()
    return env.board


def test_a_callable_and_a_batched_policy_answer_the_agent():
    board = othello.Board()
    while not board.is_over():
        board = board.play(first(board))
    policy = arena.batched(lambda positions: batch.legal_masks(positions).argmax(axis=1))
    for opponent in (first, policy):
        assert play_out(envs.OthelloVersusEnv(opponent=opponent, openings=[""])) == board


@pytest.mark.parametrize("color", ["black", "white"])
def test_a_program_plays_as_the_built_in_engine_does(flipstakes_command, color):
    served = shlex.join([*flipstakes_command, "othello", "engine", "--depth=2"])
    ends = [
        play_out(envs.OthelloVersusEnv(opponent=opponent, color=color))
        for opponent in ("depth=2", f"gtp={shlex.quote(served)}")
    ]
    assert ends[0] == ends[1]


def test_the_seed_decides_a_random_opponent_which_pickles():
    env = pickle.loads(pickle.dumps(envs.OthelloVersusEnv(opponent="random")))
    assert play_out(env, 1) == play_out(env, 1) != play_out(env, 2)


def test_an_opponent_that_fails_leaves_the_game_as_it_was():
    env = envs.OthelloVersusEnv(opponent=lambda board: "a1", color="black", openings=[""])
    env.reset()
    with pytest.raises(RuntimeError, match="played 'a1', which is not a legal move"):
        env.step(othello.Move("f5"))
    assert env.board == othello.Board()
    with pytest.raises(ValueError, match="not both"):
        envs.OthelloVersusEnv(3, opponent="random")


@pytest.mark.parametrize("make", [envs.OthelloEnv, envs.LongShotEnv])
@pytest.mark.parametrize("truncated", [1, 2])
def test_a_truncated_agent_steps_with_none_and_leaves(make, truncated):
    env = make()
    env.reset(seed=1)
    env.truncations |= dict.fromkeys(env.agents[:truncated], True)
    with pytest.raises(ValueError, match="only valid action is None"):
        env.step(env.last()[0]["action_mask"].argmax())
    for _ in env.agent_iter(100):
        observation, _, terminated, is_truncated, _ = env.last()
        env.step(None if terminated or is_truncated else observation["action_mask"].argmax())
    assert env.agents == []
