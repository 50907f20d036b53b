"""What training needs, on one core: tree search, batched players and batches of Long Shot."""

import numpy as np

from benches.bench_batch import one_core
from benches.measure import Figure, best_times
from flipstakes import arena, longshot
from flipstakes.othello import batch

ROWS = 1024
SIMULATIONS = 100
MOVES_MADE = 20
STEPS = 200

_rng = np.random.default_rng(1)
# Whole numbers, so that a row's sums do not depend on how many rows come with it.
LAYERS = [_rng.integers(-3, 4, size).astype(np.float32) for size in [(128, 128), (128, 65)]]


def openings():
    """The actions of each step, and the positions after them."""
    games, steps = batch.Batch(ROWS, seed=1, auto_reset=False), []
    for _ in range(MOVES_MADE):
        steps.append(games.random_actions())
        games.step(steps[-1])
    return steps, games.positions()


def our_search(positions):
    answer = np.zeros((ROWS, 65), np.float32), np.zeros(ROWS, np.float32)
    return lambda: batch.mcts(positions, lambda *_: answer, simulations=SIMULATIONS)


def their_search(steps):
    import jax
    import jax.numpy as jnp
    import mctx
    import pgx

    env = pgx.make("othello")
    step, key = jax.jit(jax.vmap(env.step)), jax.random.key(1)
    start = jax.vmap(env.init)(jax.random.split(key, ROWS))
    for actions in steps:
        start = step(start, jnp.asarray(actions, "int32"))

    def logits(state):
        return jnp.where(state.legal_action_mask, 0.0, -1e9)

    def advance(_params, _key, actions, state):
        after = step(state, actions)
        rewards = after.rewards[jnp.arange(ROWS), state.current_player]
        discounts = jnp.where(after.terminated, 0.0, -1.0)
        fields = {"prior_logits": logits(after), "value": jnp.zeros(ROWS)}
        return mctx.RecurrentFnOutput(reward=rewards, discount=discounts, **fields), after

    @jax.jit
    def search(state):
        root = mctx.RootFnOutput(prior_logits=logits(state), value=jnp.zeros(ROWS), embedding=state)
        options = {"invalid_actions": ~state.legal_action_mask, "dirichlet_fraction": 0.0}
        return mctx.muzero_policy(None, key, root, advance, SIMULATIONS, **options).action_weights

    jax.block_until_ready(search(start))
    return lambda: jax.block_until_ready(search(start))


def tree_search():
    steps, positions = openings()
    ours, theirs = best_times(our_search(positions), their_search(steps), rounds=3)
    detail = " and ".join(f"{ROWS * SIMULATIONS / each:,.0f}" for each in (ours, theirs))
    yield Figure("simulations a second / mctx with pgx", theirs / ours, detail, at_least=10)


def policy(positions):
    hidden = np.maximum(batch.observations(positions).reshape(-1, 128) @ LAYERS[0], 0)
    return np.where(batch.legal_masks(positions), hidden @ LAYERS[1], -np.inf).argmax(axis=1)


def singly(board):
    return int(policy(batch.from_boards([board]))[0])


def batched_match():
    for in_process in (False, True):

        def match(player, in_process=in_process):
            return lambda: arena.match([player, "random"], games=1000, in_process=in_process)

        together, alone = best_times(match(arena.batched(policy)), match(singly), rounds=3)
        name = f"speed of a batched policy's match / singly, {in_process=}"
        yield Figure(name, alone / together, f"{together:.2f} s, {alone:.2f} s", at_least=10)


def longshot_batch(players=4):
    games = longshot.Batch(ROWS, players, seed=1)
    seen, masks, actions = games.observations(), games.legal_masks(), games.random_actions()
    results = np.empty((ROWS, players), np.float32), np.empty(ROWS, bool)

    def play():
        for _ in range(STEPS):
            games.step(games.random_actions(actions), results)
            games.observations(seen)
            games.legal_masks(masks)

    return play


def longshot_env(players=4):
    from flipstakes.envs import LongShotEnv

    env, shares = LongShotEnv(players), np.random.default_rng(1).random(ROWS).tolist()
    env.reset(seed=1)

    def play():
        for share in shares:
            observation, _, is_over, *_ = env.last()
            if is_over:
                env.reset()
                observation = env.last()[0]
            legal = observation["action_mask"].nonzero()[0]
            env.step(legal[int(share * len(legal))])

    return play


def longshot_steps():
    many, one = best_times(longshot_batch(), longshot_env())
    detail = f"{ROWS * STEPS / many:,.0f} and {ROWS / one:,.0f} a second"
    yield Figure("steps of a Long Shot batch / of its environment", STEPS * one / many, detail)


def figures():
    with one_core():
        yield from longshot_steps()
        yield from batched_match()
        yield from tree_search()


def test_tree_search(benchmark):
    benchmark(our_search(openings()[1]))
