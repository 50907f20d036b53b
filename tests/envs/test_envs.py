import importlib
import pickle
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from flipstakes import longshot
from flipstakes.envs import LongShotEnv, OthelloEnv, OthelloVersusEnv
from flipstakes.othello import Color, Engine, IllegalMoveError, Move

# PettingZoo excuses its own board games from this advice by name, and no others.
pytestmark = [
    pytest.mark.filterwarnings("ignore:Observation is not a NumPy array"),
    pytest.mark.filterwarnings("ignore:Observation space for each agent probably"),
    pytest.mark.filterwarnings("ignore:We recommend agents to be named"),
]

MAKERS = [OthelloEnv, *(lambda seats=seats: LongShotEnv(seats) for seats in range(1, 9))]


def finish(env, choose):
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], is_over, _, _ = env.last()
        env.step(None if is_over else choose(np.flatnonzero(observation["action_mask"])))
    return rewards


@pytest.mark.parametrize("make", MAKERS)
def test_pettingzoos_own_tests(make):
    api_test(make(), num_cycles=200)
    seed_test(make, num_cycles=20)


def test_gymnasiums_own_test():
    check_env(gymnasium.make("flipstakes.envs:flipstakes/Othello-v0", level=2).unwrapped)


def test_othello_rewards_the_winner():
    env = OthelloEnv(render_mode="ansi")
    env.reset()
    assert env.observe("white")["observation"][0, 3, 3] == 1  # White's own disc on d4
    assert not env.observe("white")["action_mask"].any()
    with pytest.raises(IllegalMoveError):
        env.step(0)
    moves = map(Move, ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"])
    assert finish(env, lambda _: next(moves)) == {"black": 1, "white": -1}
    assert "Game over" in env.render()


def test_long_shot_offers_the_games_actions_and_rewards_its_winners():
    env, bot = LongShotEnv(3, cards="star", render_mode="ansi"), longshot.Bot("greedy", seed=1)
    env.reset(seed=4)

    def choose(legal):
        assert {env.actions[number] for number in legal} == set(env.game.legal_actions())
        return env.actions.index(bot(env.game))

    rewards = finish(env, choose)
    assert [seat for seat in range(3) if rewards[f"player_{seat}"]] == env.game.winners()
    assert sum(rewards.values()) == 1
    assert env.render() == str(env.game)


def test_a_solo_agent_that_loses_to_the_rival_gets_nothing():
    env = LongShotEnv(1)
    env.reset(seed=1)
    assert env.observe("player_0")["observation"].shape == (129 + 2 * 61,)
    assert (finish(env, min), env.game.is_over()) == ({"player_0": 0}, True)


def test_long_shot_shows_each_agent_its_own_sheet_first():
    env = LongShotEnv(2)
    env.reset(seed=1)
    first, second = (env.observe(agent)["observation"] for agent in env.agents)
    assert first.shape == (129 + 2 * 61,)
    assert np.array_equal(first[129:190], second[190:])
    assert not np.array_equal(first[129:190], second[129:190])


@pytest.mark.parametrize("make", MAKERS[:2])
def test_a_pickled_environment_goes_on_alike(make):
    env = make()
    env.reset(seed=1)
    env.step(np.flatnonzero(env.last()[0]["action_mask"])[0])
    copied = pickle.loads(pickle.dumps(env))
    assert finish(copied, max) == finish(env, max)
    assert np.array_equal(
        *(each.observe(each.possible_agents[0])["observation"] for each in (env, copied))
    )


@pytest.mark.parametrize("color", Color)
def test_a_strong_agent_beats_level_1(color):
    env, engine = OthelloVersusEnv(1, color=color.value), Engine()
    _, info = env.reset(seed=1)
    is_over = False
    while not is_over:
        assert env.board.turn is color
        assert np.flatnonzero(info["action_mask"]).tolist() == env.board.legal_moves()
        env = pickle.loads(pickle.dumps(env))
        _, reward, is_over, _, info = env.step(engine.search(env.board, depth=4).move)
    assert (reward, env.board.winner()) == (1, color)
    assert info["score"] > 0


def test_an_illegal_action_loses_the_episode():
    env = OthelloVersusEnv()
    env.reset(seed=1)
    _, reward, is_over, _, info = env.step(0)
    assert (reward, is_over, info["action_mask"].any()) == (-1, True, False)
    assert "flips nothing" in info["illegal"]


@pytest.mark.parametrize("make", MAKERS[:2])
def test_calls_outside_a_game_say_to_reset(make):
    env = make()
    for call in (env.last, env.agent_iter, lambda: env.step(0), lambda: OthelloVersusEnv().step(0)):
        with pytest.raises(RuntimeError, match="call reset"):
            call()
    env.reset(seed=1)
    finish(env, max)
    assert list(env.agent_iter()) == []
    with pytest.raises(RuntimeError, match="call reset"):
        env.last()


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "flipstakes.envs")
    with pytest.raises(ImportError, match=r"'\.\[rl\]'"):
        importlib.import_module("flipstakes.envs")
