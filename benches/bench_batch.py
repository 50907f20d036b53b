"""Batches of Othello games with masks and observations, against pgx, on one core."""

import os
from contextlib import contextmanager

import numpy as np

from benches.measure import Figure, best_times
from flipstakes.othello import batch

GAMES = 1024
STEPS = 60


@contextmanager
def one_core():
    """JAX has no dependable switch for its threads, but they inherit this."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def ours(size):
    games = batch.Batch(size, seed=1)
    planes, masks, actions = games.observations(), games.legal_masks(), games.random_actions()
    results = np.empty(size, np.float32), np.empty(size, bool)

    def play():
        games.reset()
        for _ in range(STEPS):
            games.step(games.random_actions(actions), results)
            games.observations(planes)
            games.legal_masks(masks)

    return play


def theirs(size):
    """pgx only steps: its random actions are drawn beforehand, and so cost it nothing."""
    import jax
    import pgx

    env = pgx.make("othello")
    step = jax.jit(jax.vmap(env.step))
    start = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(1), size))
    games, drawn = batch.Batch(size, seed=1, auto_reset=False), []
    for _ in range(STEPS):
        drawn.append(jax.numpy.asarray(actions := games.random_actions(), "int32"))
        games.step(actions)

    def play():
        state = start
        for actions in drawn:
            state = step(state, actions)
        return jax.block_until_ready(state)

    is_going = games.legal_masks().any(axis=1)
    assert np.array_equal(play().legal_action_mask[is_going], games.legal_masks()[is_going])
    return play


def figures():
    with one_core():
        small, pgx = best_times(ours(GAMES), theirs(GAMES), rounds=10)
        (large,) = best_times(ours(1_000_000), rounds=2)
    detail = (
        f"{GAMES * STEPS / small / 1e6:.1f} and {GAMES * STEPS / pgx / 1e6:.2f} million a second"
    )
    yield Figure(f"steps of {GAMES:,} games / with pgx", pgx / small, detail, at_least=20)
    each, each_of_many = small / GAMES / STEPS, large / 1_000_000 / STEPS
    detail = f"{each_of_many * 1e9:.0f} ns and {each * 1e9:.0f} ns"
    yield Figure(
        f"time of a step, a million games / {GAMES:,}", each_of_many / each, detail, at_most=3
    )


def test_batch(benchmark):
    benchmark(ours(GAMES))
