"""The search over a user's evaluation, on one core, and the vector environment."""

import math

import numpy as np

from benches.bench_batch import one_core
from benches.measure import Figure, best_times
from flipstakes import othello
from flipstakes.othello import Color, batch

QUARTER = np.array([[100, -20, 10, 5], [-20, -50, -2, -2], [10, -2, -1, -1], [5, -2, -1, -1]])
TABLE = np.pad(QUARTER, (0, 4), mode="symmetric")
SQUARES = TABLE.ravel()
MASKS = [
    (int(value), sum(1 << at for at in range(64) if SQUARES[at] == value)) for value in set(SQUARES)
]
WIN = 100_000
DEPTH = 8


def boards(count, seed=7):
    """From move 12 to move 40, so that no search reaches the end."""
    games, chosen = batch.Batch(count, seed=seed, auto_reset=False), []
    for made in range(41):
        chosen += [games[row] for row in range(count) if made == 12 + 28 * row // (count - 1)]
        games.step(games.random_actions())
    return [board for board in chosen if board.legal_bits]


def in_python(board):
    own, other = board.own, board.other
    return sum(
        value * ((own & mask).bit_count() - (other & mask).bit_count()) for value, mask in MASKS
    )


def in_numba():
    import numba

    @numba.njit
    def evaluate(own, other):
        total = 0.0
        for at in range(64):
            total += SQUARES[at] * (
                float(own >> np.uint64(at) & np.uint64(1))
                - float(other >> np.uint64(at) & np.uint64(1))
            )
        return total

    return evaluate


def alpha_beta(board, depth, alpha=-math.inf, beta=math.inf):
    """As a textbook has it, over our own quick board."""
    if depth == 0:
        return in_python(board)
    if not (children := board.children()):
        return WIN * np.sign(board.lead)
    for move, child in children:
        alpha = max(alpha, -alpha_beta(child, depth - (move != othello.PASS), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def ours(evaluation, positions):
    engine = othello.Engine(evaluation=evaluation)

    def search():
        for board in positions:
            engine.clear()
            engine.search(board, depth=DEPTH)

    return search


def rust_reversi(positions):
    import rust_reversi as peer

    search = peer.AlphaBetaSearch(peer.MatrixEvaluator(TABLE.tolist()), DEPTH - 1, WIN)
    theirs = [peer.Board() for _ in positions]
    for board, own in zip(theirs, positions, strict=True):
        board.set_board_str(
            own.to_text()[:64], peer.Turn.BLACK if own.turn is Color.BLACK else peer.Turn.WHITE
        )
    return lambda: [search.get_move(board) for board in theirs]


def searches():
    many, few = boards(30), boards(6)
    table, peer = best_times(
        ours(othello.Evaluation(squares=TABLE), many), rust_reversi(many), rounds=3
    )
    detail = f"{table:.3f} s and {peer:.3f} s"
    yield Figure("speed with a table of squares / rust-reversi", peer / table, detail, at_least=5)
    plain, python, compiled = best_times(
        lambda: [alpha_beta(board, DEPTH) for board in few],
        ours(in_python, few),
        ours(in_numba(), few),
        rounds=1,
    )
    for name, seconds, least in (("a Python function", python, 2), ("numba", compiled, 20)):
        detail = f"{seconds:.3f} s and {plain:.2f} s"
        yield Figure(f"speed with {name} / plain alpha-beta", plain / seconds, detail, least)


def stepping(mode, steps, size=256, **options):
    import gymnasium

    envs = gymnasium.make_vec("flipstakes.envs:flipstakes/Othello-v0", size, mode, **options)
    noise = np.random.default_rng(1).random((steps, size, 65), np.float32)

    def play():
        _, infos = envs.reset(seed=1)
        for each in noise:
            *_, infos = envs.step((infos["action_mask"] * each).argmax(axis=1))

    return play


def environments():
    for options in ({"level": 1}, {"opponent": "random"}):
        native, python = best_times(
            stepping(None, 60, **options), stepping("sync", 60, **options), rounds=3
        )
        detail = f"{256 * 60 / native:,.0f} and {256 * 60 / python:,.0f} a second"
        yield Figure(f"steps of make_vec / in Python, {options}", python / native, detail)


def figures():
    yield from environments()
    with one_core():
        yield from searches()
