"""Fits patterns from nothing, by self-play, and rates it against a table of squares.

    python examples/fit_patterns.py [MINUTES]

It writes the evaluation to patterns.npz.
"""

import sys
import time

import numpy as np

from flipstakes import arena, othello
from flipstakes.othello import batch

PATTERNS = [
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",  # an edge
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",  # a corner
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
]
QUARTER = np.array([[100, -20, 10, 5], [-20, -50, -2, -2], [10, -2, -1, -1], [5, -2, -1, -1]])
TABLE = np.pad(QUARTER, (0, 4), mode="symmetric")

RANDOM_FIRST_MOVES = 8
RANDOM_SHARE = 0.05  # Now and then a bad move shows what bad moves lead to.
SOLVED_FROM = 50  # The last ten moves are perfect.
HINDSIGHT = 0.8  # How far a score leans on what happened later, and not on the search.
ROUNDS_REMEMBERED = 6


def self_play(
    evaluation: othello.Evaluation, size: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Plays `size` games. Returns their positions, and what each is worth to its side to move."""
    engine = othello.Engine(hash_mb=1, evaluation=evaluation)
    games = batch.Batch(size, seed=int(rng.integers(2**63)), auto_reset=False)
    steps: list[tuple[np.ndarray, ...]] = []
    while (is_on := games.legal_masks().any(axis=1)).any():
        positions = games.positions()
        found = batch.search(positions, depth=2 if len(steps) < SOLVED_FROM else 10, engine=engine)
        is_random = rng.random(size) < (1 if len(steps) < RANDOM_FIRST_MOVES else RANDOM_SHARE)
        games.step(np.where(is_random, games.random_actions(), found.actions))
        steps.append((positions, found.scores, is_on, is_random | found.exact))
    worth, kept = np.zeros(size), []
    for positions, scores, is_on, stands_alone in reversed(steps):
        worth = np.where(stands_alone, scores, HINDSIGHT * -worth + (1 - HINDSIGHT) * scores)
        kept.append((positions[is_on], worth[is_on]))
    positions, scores = map(np.concatenate, zip(*kept, strict=True))
    return positions, scores


def main(minutes: float, size: int = 5000, rated_games: int = 400, least_rounds: int = 1) -> None:
    rng, ends = np.random.default_rng(1), time.monotonic() + 60 * minutes
    evaluation = othello.Evaluation(mobility=0, frontier=0, patterns=PATTERNS, stages=6)
    rounds = []
    while True:
        began = time.monotonic()
        rounds.append(self_play(evaluation, size, rng))
        positions, scores = map(np.concatenate, zip(*rounds[-ROUNDS_REMEMBERED:], strict=True))
        evaluation = evaluation.fit(positions, scores, steps=30)
        evaluation.save("patterns.npz")
        print(f"Fitted {len(scores):,} positions after {size * len(rounds):,} games.", flush=True)
        if 2 * time.monotonic() - began > ends and len(rounds) >= least_rounds:
            break
    othello.Evaluation(squares=TABLE).save("table.npz")
    players = {name: f"depth=4 evaluation={name}.npz" for name in ("patterns", "table")}
    print(arena.match(players, games=rated_games))


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 2)
