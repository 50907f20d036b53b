"""Trains an AlphaZero for Othello on a laptop, and rates it against the built-in levels.

    pip install torch
    python examples/alphazero.py [MINUTES [METHOD]]

It writes the network to alphazero.pt, and a plot of its progress to alphazero.svg.
"""

import sys
import time
from collections import deque
from pathlib import Path
from typing import Any, Literal

import numpy as np
from rich.progress import Progress

from flipstakes import arena
from flipstakes.othello import batch

Method = Literal["puct", "gumbel"]

GAMES_AT_ONCE = 512
SIMULATIONS = {"puct": 32, "gumbel": 16}  # in self-play; a rated move gets 100
EXPLORING_MOVES = 20  # With PUCT, a game's first moves are drawn by their visits.
ROUNDS_REMEMBERED = 8
ROWS_A_STEP = 512


class Learner:
    """The network and its training: all that needs PyTorch."""

    def __init__(self, width: int = 256) -> None:
        import torch
        from torch import nn

        torch.manual_seed(1)
        layers = [nn.Linear(128 + 65, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()]
        self.torch, self.net = torch, nn.Sequential(*layers, nn.Linear(width, 65 + 1))
        self.optimizer = torch.optim.AdamW(self.net.parameters(), weight_decay=0.05)

    def forward(self, planes: np.ndarray, masks: np.ndarray) -> tuple[Any, Any]:
        inputs = np.concatenate([planes.reshape(-1, 128), masks], axis=1, dtype=np.float32)
        outputs = self.net(self.torch.from_numpy(inputs))
        return outputs[:, :65], outputs[:, 65].tanh()

    def __call__(self, planes: np.ndarray, masks: np.ndarray) -> tuple[Any, Any]:
        with self.torch.inference_mode():
            return self.forward(planes, masks)

    def learn(
        self, positions: np.ndarray, policies: np.ndarray, values: np.ndarray, pace: float
    ) -> None:
        masks, tensor = batch.legal_masks(positions), self.torch.from_numpy
        logits, guesses = self.forward(batch.observations(positions), masks)
        log_priors = logits.masked_fill(tensor(~masks), -1e4).log_softmax(1)
        loss = (guesses - tensor(values)).square() - (tensor(policies) * log_priors).sum(1)
        self.optimizer.param_groups[0]["lr"] = 0.003 * pace
        self.optimizer.zero_grad()
        loss.mean().backward()
        self.optimizer.step()


def self_play(
    learner: Learner, method: Method, size: int, rng: np.random.Generator
) -> list[np.ndarray]:
    """Plays `size` games. Returns each position with the policy and the value to learn."""
    games = batch.Batch(size, auto_reset=False)
    is_on, for_black = np.ones(size, bool), np.zeros(size, np.float32)
    steps: list[tuple[np.ndarray, ...]] = []
    while is_on.any():
        rows = np.flatnonzero(is_on)
        positions, sides = games.positions()[rows], 1 - 2 * games.turns()[rows]
        found = batch.mcts(
            positions,
            learner,
            method=method,
            simulations=SIMULATIONS[method],
            noise=0.25 if method == "puct" else 1.0,
            temperature=1.0 if method == "puct" and len(steps) < EXPLORING_MOVES else 0.0,
            seed=int(rng.integers(2**63)),
        )
        actions = np.zeros(size, np.int64)
        actions[rows] = found.actions
        rewards, done = games.step(actions)
        for_black[rows] += sides * rewards[rows]
        is_on &= ~done
        steps.append((positions, found.policies, found.values, rows, sides))
    positions, policies, values, rows, sides = map(np.concatenate, zip(*steps, strict=True))
    # The outcome is true but noisy, and the search's value is steady but biased.
    return [positions, policies, (sides * for_black[rows] + values) / 2]


def train(
    learner: Learner, rounds: "deque[list[np.ndarray]]", pace: float, rng: np.random.Generator
) -> None:
    positions, policies, values = map(np.concatenate, zip(*rounds, strict=True))
    for _ in range(4 * len(rounds[-1][0]) // ROWS_A_STEP):
        rows = rng.integers(len(values), size=ROWS_A_STEP)
        symmetries = rng.integers(8, size=ROWS_A_STEP)
        learner.learn(
            batch.transform_positions(positions[rows], symmetries),
            batch.transform_policies(policies[rows], symmetries),
            values[rows],
            pace,
        )


def play_levels(learner: Learner, method: Method, levels: list[int], games: int) -> arena.Standings:
    def alphazero(positions: np.ndarray) -> np.ndarray:
        return batch.mcts(positions, learner, method=method, simulations=100).actions

    players = [arena.batched(alphazero), *(f"level={level}" for level in levels)]
    return arena.match(players, games=games * len(levels), gauntlet=True, in_process=True)


def plot(shares: list[tuple[float, float]], minutes: float) -> str:
    points = " ".join(f"{50 + 500 * done:.0f},{330 - 300 * share:.0f}" for done, share in shares)
    rules = "".join(
        f'<path d="M50 {330 - 3 * n}h500" stroke="#ccc"/><text x="8" y="{335 - 3 * n}">{n}%</text>'
        for n in range(0, 101, 25)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 570 365" font-family="sans-serif" '
        f'font-size="13" style="background:#fff">{rules}'
        f'<polyline points="{points}" fill="none" stroke="#2f81f7" stroke-width="2"/>'
        '<text x="50" y="18">Score against level 2</text><text x="50" y="352">0</text>'
        f'<text x="550" y="352" text-anchor="end">{minutes:g} minutes</text></svg>'
    )


def main(
    learner: Learner,
    minutes: float,
    method: Method = "gumbel",
    size: int = GAMES_AT_ONCE,
    rated_games: int = 200,
) -> None:
    rng, began = np.random.default_rng(1), time.monotonic()
    rounds: deque[list[np.ndarray]] = deque(maxlen=ROUNDS_REMEMBERED)
    shares: list[tuple[float, float]] = []
    done, played = 0.0, 0
    with Progress() as bar:
        task = bar.add_task("Training", total=1)
        while done < 1:
            rounds.append(self_play(learner, method, size, rng))
            train(learner, rounds, max(0.05, 1 - done), rng)
            done, played = min(1, (time.monotonic() - began) / 60 / minutes), played + size
            if done >= len(shares) / 10:
                share = play_levels(learner, method, [2], rated_games // 2).players[0].share
                shares.append((done, share or 0))
                Path("alphazero.svg").write_text(plot(shares, minutes))
            status = f"{played:,} games, {shares[-1][1]:.0%} against level 2"
            bar.update(task, completed=done, description=status)
    print(play_levels(learner, method, [2, 3, 4, 5, 6], rated_games))


if __name__ == "__main__":
    trained = Learner()
    main(
        trained,
        float(sys.argv[1]) if len(sys.argv) > 1 else 20,
        "puct" if "puct" in sys.argv else "gumbel",
    )
    trained.torch.save(trained.net.state_dict(), "alphazero.pt")
