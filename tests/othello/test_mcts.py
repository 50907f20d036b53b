"""The tree search against a naive one, and what it does with a bad network."""

import math
import zlib

import numpy as np
import pytest

from flipstakes import othello
from flipstakes.othello import Board, Color, batch


def boards_after(moves, count, seed):
    games = batch.Batch(count, seed=seed, auto_reset=False)
    for _ in range(moves):
        games.step(games.random_actions())
    return list(games)


def knows_nothing(planes, masks):
    return np.zeros(masks.shape), np.zeros(len(masks))


def opinionated(planes, masks):
    """Arbitrary, but the same for a position whichever rows come with it."""
    rngs = [np.random.default_rng(zlib.crc32(each.astype(bool).tobytes())) for each in planes]
    return [rng.normal(size=65) for rng in rngs], [rng.uniform(-1, 1) for rng in rngs]


class Node:
    def __init__(self, board, network):
        self.board, self.children, self.visits = board, {}, 1
        self.moves = sorted(board.legal_moves())
        if not self.moves:
            self.value = np.sign(board.final_score()) * (1 if board.turn is Color.BLACK else -1)
            return
        position = batch.from_boards([board])
        (logits,), (self.value,) = network(
            batch.observations(position), batch.legal_masks(position)
        )
        weights = [math.exp(logits[move] - max(logits[self.moves])) for move in self.moves]
        self.priors = {
            move: each / sum(weights) for move, each in zip(self.moves, weights, strict=True)
        }
        self.counts, self.totals = dict.fromkeys(self.moves, 0), dict.fromkeys(self.moves, 0.0)

    def simulate(self, network, c_puct):
        def score(move):
            count = self.counts[move]
            bonus = c_puct * self.priors[move] * math.sqrt(self.visits) / (1 + count)
            return (self.totals[move] / count if count else 0) + bonus

        if not self.moves:
            return self.value
        move = max(self.moves, key=score)
        if move in self.children:
            value = -self.children[move].simulate(network, c_puct)
        else:
            self.children[move] = Node(self.board.play(move), network)
            value = -self.children[move].value
        self.visits += 1
        self.counts[move] += 1
        self.totals[move] += value
        return value


@pytest.mark.parametrize(
    ("network", "c_puct"), [(opinionated, 1.5), (opinionated, 0.3), (knows_nothing, 4)]
)
def test_it_equals_a_naive_search_visit_for_visit(network, c_puct):
    boards = [board for moves in (0, 20, 50, 55, 58, 70) for board in boards_after(moves, 3, moves)]
    boards.append(Board.from_moves("f5f6d3g5h5h4f7h6"))  # Black must pass.
    found = batch.mcts(batch.from_boards(boards), network, simulations=60, c_puct=c_puct)
    for board, action, policy, value in zip(boards, *found, strict=True):
        root = Node(board, network)
        values = [root.simulate(network, c_puct) for _ in range(60)]
        counts = [root.counts.get(move, 0) if root.moves else 0 for move in range(65)]
        assert (policy * 60).round().tolist() == counts
        assert action == (np.argmax(counts) if root.moves else 64)
        assert value == pytest.approx(np.mean(values), abs=1e-6)


def test_it_wins_won_endgames_with_a_network_that_knows_nothing():
    boards = [board for moves in range(54, 60) for board in boards_after(moves, 150, moves)]
    boards = [board for board in boards if board.empties <= 6 and not board.is_over()]
    scores = batch.solve(batch.from_boards(boards), jobs=1).scores
    won = [board for board, score in zip(boards, scores, strict=True) if score > 0]
    games = batch.Batch.from_boards(won, auto_reset=False)
    ours = games.turns()
    while games.legal_masks().any():
        searched = batch.mcts(games.positions(), knows_nothing, simulations=600).actions
        perfect = batch.solve(games.positions(), jobs=1).actions
        games.step(np.where(games.turns() == ours, searched, perfect))
    wins = sum(end.winner() is start.turn for start, end in zip(won, games, strict=True))
    print(f"{wins} of {len(won)}")
    assert len(won) > 300
    assert wins >= 0.98 * len(won)


def test_the_network_is_called_once_a_round_with_every_row():
    calls = []

    def network(planes, masks):
        calls.append((planes.shape, planes.dtype, masks.dtype, masks.any(axis=1).all()))
        return np.where(masks, 0, -np.inf), np.zeros((len(masks), 1), np.float16)

    boards = [Board(), Board.from_moves("e6f4e3f6g5d6e7f5c5")]
    found = batch.mcts(batch.from_boards(boards), network, simulations=9)
    assert calls == [((2, 2, 8, 8), np.float32, bool, True)] * 10
    assert (found.actions[1], found.policies[1].any(), found.values[1]) == (64, False, -1)
    assert batch.mcts([], network).policies.shape == (0, 65)


def test_noise_and_temperature_follow_the_seed():
    def search(**options):
        return batch.mcts(batch.Batch(4000).positions(), biased, simulations=20, **options)

    def biased(planes, masks):
        return np.tile(np.arange(65) / 20, (len(masks), 1)), np.zeros(len(masks))

    plain = search()
    assert len({*plain.actions}) == 1
    for temperature in (1, 0.5):
        drawn = np.bincount(search(temperature=temperature, seed=1).actions, minlength=65) / 4000
        wanted = plain.policies[0] ** (1 / temperature)
        assert drawn == pytest.approx(wanted / wanted.sum(), abs=0.025)
    noisy = search(noise=1, seed=1).policies
    assert noisy.mean(axis=0)[Board().legal_moves()] == pytest.approx(0.25, abs=0.02)
    assert (noisy == search(noise=1, seed=1).policies).all()
    assert (noisy != search(noise=1, seed=2).policies).any()


def spoiled(part, value):
    def network(planes, masks):
        answer = knows_nothing(planes, masks)
        answer[part][2] = value
        return answer

    return network


@pytest.mark.parametrize(
    ("network", "error", "message"),
    [
        (spoiled(0, np.nan), ValueError, r"logits\[2\] holds NaN"),
        (spoiled(0, -np.inf), ValueError, r"logits\[2\] needs a finite"),
        (spoiled(1, np.nan), ValueError, r"values\[2\] is NaN"),
        (lambda *_: (np.zeros((3, 64)), np.zeros(3)), ValueError, r"\(3, 65\), not \(3, 64\)"),
        (lambda *_: (np.zeros((3, 65)), ["a"] * 3), ValueError, "values must be real numbers"),
        (lambda *_: np.zeros((3, 65)), TypeError, r"the pair \(logits, values\)"),
        (lambda *_: 1 / 0, ZeroDivisionError, "division"),
        (None, TypeError, "network must be a function"),
    ],
)
def test_a_bad_network_is_named(network, error, message):
    with pytest.raises(error, match=message):
        batch.mcts(batch.Batch(3).positions(), network)


def test_trees_that_cannot_fit_are_refused_before_the_first_call():
    with pytest.raises(MemoryError, match=r"10,000,000 simulations of 10,000 positions need .* MB"):
        batch.mcts(batch.Batch(10_000).positions(), pytest.fail, simulations=10**7)


def test_play_equals_the_boards():
    boards = [board for moves in (0, 30, 58, 59, 70) for board in boards_after(moves, 40, moves)]
    positions, actions = batch.from_boards(boards), batch.Batch.from_boards(boards).random_actions()
    after = [b if b.is_over() else b.play(int(a)) for b, a in zip(boards, actions, strict=True)]
    assert (batch.play(positions, actions) == batch.from_boards(after)).all()
    assert (positions == batch.from_boards(boards)).all()
    actions[7] = 0
    with pytest.raises(othello.IllegalMoveError, match=r"actions\[7\]"):
        batch.play(positions, actions)


def test_a_level_varies_from_row_to_row():
    positions = batch.from_boards(boards_after(20, 1, 1) * 200)
    one, two = (batch.search(positions, engine=othello.Engine(level=1), jobs=n) for n in (1, 2))
    assert len({*one.actions}) > 2
    assert (one.actions == two.actions).all()


def gumbel_roots():
    boards = [board for moves in (8, 25, 45, 55) for board in boards_after(moves, 10, seed=moves)]
    return batch.from_boards([board for board in boards if not board.is_over()])


def by_mctx(positions, simulations, considered):
    """mctx's own search. It asks our rules and the network for each step, through a callback."""
    jax, mctx = pytest.importorskip("jax"), pytest.importorskip("mctx")

    def described(positions):
        masks = batch.legal_masks(positions)
        logits, values = opinionated(batch.observations(positions), masks)
        return np.float32(np.where(masks, logits, -1e9)), np.float32(values), masks

    def step(actions, halves):
        before = np.array(halves).view(np.uint64)
        after = batch.play(before, np.array(actions))
        logits, values, masks = described(after)
        ends = batch.legal_masks(before).any(axis=1) & ~masks.any(axis=1)
        leads = [Board(*map(int, pair)).lead for pair in after]
        rewards, discounts = -np.sign(leads) * ends, -1.0 * masks.any(axis=1)
        return np.float32(rewards), np.float32(discounts), logits, values, after.view(np.uint32)

    def advance(_params, _key, actions, halves):
        *fields, after = jax.pure_callback(step, shapes, actions, halves)
        names = ("reward", "discount", "prior_logits", "value")
        return mctx.RecurrentFnOutput(**dict(zip(names, fields, strict=True))), after

    logits, values, masks = described(positions)
    shapes = step(masks.argmax(axis=1), positions.view(np.uint32))
    root = mctx.RootFnOutput(prior_logits=logits, value=values, embedding=positions.view(np.uint32))
    options = {"max_num_considered_actions": considered, "gumbel_scale": 0.0}
    found = mctx.gumbel_muzero_policy(
        None, jax.random.key(0), root, advance, simulations, ~masks, **options
    )
    return np.array(found.action), np.array(found.action_weights)


@pytest.mark.parametrize(("simulations", "considered"), [(2, 16), (16, 4), (50, 16), (200, 7)])
def test_gumbel_search_agrees_with_mctx(simulations, considered):
    actions, policies = by_mctx(gumbel_roots(), simulations, considered)
    options = {"method": "gumbel", "simulations": simulations, "considered": considered}
    found = batch.mcts(gumbel_roots(), opinionated, **options)
    assert found.actions.tolist() == actions.tolist()
    assert found.policies == pytest.approx(policies, abs=1e-3)


def test_gumbel_search_gives_what_mctx_gave():
    """The answers of mctx 0.0.71, for where it is not installed."""
    found = batch.mcts(gumbel_roots(), opinionated, method="gumbel", simulations=50)
    assert "".join(f"{othello.Move(each)} " for each in found.actions) == (
        "e2 f2 g4 c6 f2 b3 e2 f3 e3 f6 h3 g8 f7 a3 d2 h5 a4 g5 e7 a5 b6 a8 e1 g6 h1 h3 c7 "
        "b1 a7 h6 h1 b1 e1 d1 b3 h1 e8 pass a3 g1 "
    )
    assert found.policies.max(axis=1)[::4] == pytest.approx(
        [0.647, 0.545, 0.263, 0.394, 0.404, 0.537, 0.755, 0.335, 0.673, 0.872], abs=1e-3
    )
    noisy = [
        batch.mcts(
            gumbel_roots(), knows_nothing, method="gumbel", noise=1, seed=seed
        ).actions.tolist()
        for seed in (1, 1, 2)
    ]
    assert noisy[0] == noisy[1] != noisy[2]
