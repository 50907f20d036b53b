"""Trains a linear policy by self-play (REINFORCE) until it clearly beats random play."""

import numpy as np

from flipstakes.othello import batch

GAMES = 512
rng = np.random.default_rng(1)
weights = np.zeros((129, 65), np.float32)  # 128 squares and a bias, to 65 actions


def act(games):
    """The inputs, the chance of each action, and one drawn by those chances."""
    inputs = np.ones((GAMES, 129), np.float32)
    inputs[:, :128] = games.observations().reshape(GAMES, 128)
    logits = np.where(games.legal_masks(), inputs @ weights, -1e9)
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    return inputs, chances, (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)


def self_play_gradient():
    games, steps = batch.Batch(GAMES, auto_reset=False), []
    black_result, sign, done = np.zeros(GAMES), 1, np.zeros(GAMES, bool)
    while not done.all():
        inputs, chances, actions = act(games)
        steps.append((inputs, (np.eye(65)[actions] - chances) * ~done[:, None] * sign))
        rewards, done = games.step(actions)
        black_result += sign * rewards
        sign = -sign  # a pass is an action, so the sides strictly take turns
    return sum(inputs.T @ (push * black_result[:, None]) for inputs, push in steps) / GAMES


def share_against_random():
    games = batch.Batch(GAMES, seed=2, auto_reset=False)
    is_ours, result, done = np.arange(GAMES) % 2 == 0, np.zeros(GAMES), np.zeros(GAMES, bool)
    while not done.all():
        rewards, done = games.step(np.where(is_ours, act(games)[2], games.random_actions()))
        result += np.where(is_ours, rewards, -rewards)
        is_ours = ~is_ours
    return (result.mean() + 1) / 2


for generation in range(1, 101):
    weights += self_play_gradient()
    if generation % 5 == 0:
        share = share_against_random()
        print(f"after {generation * GAMES} games: scores {share:.0%} against random")
        if share > 0.8:
            break
