"""Pictures, starts and the vector environment."""

import numpy as np
import pytest

gymnasium = pytest.importorskip("gymnasium")

from flipstakes import othello  # noqa: E402
from flipstakes.envs import LongShotEnv, OthelloEnv, OthelloVersusEnv  # noqa: E402
from flipstakes.othello import PASS, Board  # noqa: E402

ID = "flipstakes/Othello-v0"


def test_pictures_show_the_position():
    env = OthelloEnv(render_mode="rgb_array")
    env.reset(options={"board": "f5"})
    centres = env.render()[16::32, 16::32].astype(int).sum(axis=2).ravel()
    assert np.flatnonzero(centres < 100).tolist() == [28, 35, 36, 37]
    assert np.flatnonzero(centres > 700).tolist() == [27]
    race = LongShotEnv(render_mode="rgb_array")
    race.reset(seed=1)
    lanes = race.render()[16::32, 16::32]
    grounds = race.render()[3::32, 3::32]
    assert (lanes != grounds).any(axis=2).argmax(axis=1).tolist() == list(race.game.race.positions)


def last_boards(env):
    for seed in range(20):
        _, info = env.reset(seed=seed)
        while info["action_mask"].any():
            info = env.step(info["action_mask"].argmax())[-1]
        yield env.board


def test_games_vary_against_an_opponent_with_no_chance():
    options = {"opponent": "depth=1", "color": "black"}
    assert len(set(last_boards(OthelloVersusEnv(**options)))) == 20
    assert len(set(last_boards(OthelloVersusEnv(**options, openings=[""])))) == 1
    assert len(set(last_boards(OthelloVersusEnv(**options, openings=["f5f6", "f5d6"])))) == 2


def test_a_game_begins_at_the_board_that_is_asked_for():
    board, env = Board.from_moves("f5"), OthelloVersusEnv(opponent="greedy")
    seen, _ = env.reset(options={"board": board})
    assert (env.board, seen.tolist()) == (board, board.planes().tolist())
    env.step(othello.Move("d6"))
    assert env.board.empties == 57
    many = gymnasium.make_vec(ID, 2)
    many.reset(options={"board": board})
    assert many.call("board") == (board, board)
    with pytest.raises(ValueError, match="finished game"):
        env.reset(options={"board": "e6f4e3f6g5d6e7f5c5"})


def awaiting(board, color):
    """Every board at which `color` next has a choice, or the game is over."""
    if board.is_over() or (board.turn is color and board.legal_moves() != [PASS]):
        return {board}
    return {each for _, child in board.children() for each in awaiting(child, color)}


@pytest.mark.parametrize("options", [{"level": 1}, {"opponent": "random"}, {"opponent": "level=5"}])
def test_the_vector_plays_legal_games_that_differ(options):
    envs, finals = gymnasium.make_vec(ID, 20, **options), []
    assert not isinstance(envs, gymnasium.vector.SyncVectorEnv)
    seen, infos = envs.reset(seed=1)
    first, ended = seen, np.zeros(20, bool)
    for _ in range(45):
        before, had_ended = envs.call("board"), ended
        actions = infos["action_mask"].argmax(axis=1)
        seen, rewards, ended, _, infos = envs.step(actions)
        assert seen in envs.observation_space
        for row, (old, new) in enumerate(zip(before, envs.call("board"), strict=True)):
            if had_ended[row]:
                assert (new.empties >= 59, rewards[row]) == (True, 0)
                continue
            assert new in awaiting(old.play(actions[row]), old.turn)
            assert seen[row].tolist() == Board(new.black, new.white, old.turn).planes().tolist()
            assert ended[row] == new.is_over()
            if ended[row]:
                score = new.final_score() * (1 if old.turn is othello.Color.BLACK else -1)
                assert (infos["score"][row], rewards[row]) == (score, np.sign(score))
                finals.append(new)
    assert len(set(finals)) >= 18
    assert (envs.reset(seed=1)[0] == first).all()


def test_the_vectors_level_is_the_engines():
    board = Board.from_moves("f5d6c3d3c4f4c5b3")
    envs = gymnasium.make_vec(ID, 4000, level=3, color="white")
    envs.reset(seed=1, options={"board": board})
    engines = [othello.Engine(hash_mb=1, level=3, seed=seed) for seed in range(1000)]
    theirs, ours = [board.play(each.search(board).move) for each in engines], envs.call("board")
    for child in {*theirs, *ours}:
        assert ours.count(child) / 4000 == pytest.approx(theirs.count(child) / 1000, abs=0.06)


def test_the_vector_takes_bad_actions_and_any_opponent():
    envs = gymnasium.make_vec(ID, 2, color="black")
    envs.reset(seed=1)
    with pytest.raises(ValueError, match=r"actions\[1\]"):
        envs.step([19, 65])
    _, rewards, ended, _, infos = envs.step([19, 0])
    assert (rewards.tolist(), ended.tolist()) == ([0, -1], [False, True])
    assert "a1" in infos["illegal"][1]
    assert gymnasium.make_vec(ID, 3, opponent="depth=1").reset(seed=1)[0].shape == (3, 2, 8, 8)


def test_maskable_ppo_trains_from_the_id():
    model = pytest.importorskip("sb3_contrib").MaskablePPO("MlpPolicy", ID, n_steps=256, seed=1)
    model.learn(512)
    assert min(episode["l"] for episode in model.ep_info_buffer) > 4  # It made no illegal move.


@pytest.mark.parametrize(
    ("make", "option"),
    [
        (OthelloEnv, "start"),
        (OthelloVersusEnv, "Board"),
        (lambda: gymnasium.make_vec(ID, 2), "boards"),
        (LongShotEnv, "board"),
    ],
)
def test_an_option_that_reset_does_not_know_gets_a_warning(make, option):
    with pytest.warns(UserWarning, match=f"reset ignores the option '{option}'"):
        make().reset(options={option: "f5"})


@pytest.mark.parametrize("action", [-1, 65])
def test_the_vector_names_the_row_of_an_action_that_is_none(action):
    envs = gymnasium.make_vec(ID, 2)
    envs.reset(seed=1)
    with pytest.raises(ValueError, match=rf"1\b.*{action}"):
        envs.step([19, action])
