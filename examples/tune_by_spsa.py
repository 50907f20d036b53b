"""Tunes a bot's parameters by SPSA, and then measures what that gained.

Each step nudges all the parameters at once, in a random direction and in its opposite, lets the two
bots play a short match, and moves towards the winner.

    python examples/tune_by_spsa.py [STEPS]
"""

import random
import sys
from functools import partial

from flipstakes import arena, othello

START = {"corner": 0.0, "next_to_corner": 0.0, "replies": 0.0, "flips": 1.0}
CORNERS = {"a1", "h1", "a8", "h8"}
NEXT_TO_CORNERS = {"b1", "a2", "b2", "g1", "h2", "g2", "a7", "b8", "b7", "h7", "g8", "g7"}
GAMES_A_STEP = 8


def choose(board: othello.Board, weights: dict[str, float]) -> othello.Move:
    def worth(move: othello.Move) -> float:
        return (
            weights["corner"] * 5 * (str(move) in CORNERS)
            + weights["next_to_corner"] * 5 * (str(move) in NEXT_TO_CORNERS)
            + weights["replies"] * len(board.play(move).legal_moves())
            + weights["flips"] * len(board.flips(move))
        )

    return max(board.legal_moves(), key=worth)


def play(
    first: dict[str, float], second: dict[str, float], games: int, seed: int
) -> arena.Standings:
    bots = {"tuned": partial(choose, weights=first), "start": partial(choose, weights=second)}
    return arena.match(bots, games=games, seed=seed)


def tune(steps: int) -> dict[str, float]:
    weights, rng = dict(START), random.Random(1)
    for step in range(1, steps + 1):
        # Both shrink, with the exponents that Spall recommends.
        nudge, rate = step**-0.101, 2 * (step + 2) ** -0.602
        signs = {name: rng.choice([-1, 1]) for name in weights}
        plus, minus = (
            {name: value + side * nudge * signs[name] for name, value in weights.items()}
            for side in (1, -1)
        )
        ahead = play(plus, minus, GAMES_A_STEP, seed=step).players[0]
        lead = (ahead.wins - ahead.losses) / GAMES_A_STEP
        for name in weights:
            weights[name] += rate * lead * signs[name] / nudge
    return weights


if __name__ == "__main__":
    tuned = tune(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
    print(", ".join(f"{name} {value:+.2f}" for name, value in tuned.items()))
    print(play(tuned, START, games=100, seed=0))
