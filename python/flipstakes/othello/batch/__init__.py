"""Othello over NumPy arrays: games that step together, and searches of many positions.

An array of positions has the shape (n, 2) and the dtype uint64: the bitboards of the side to move
and of its opponent. Actions are 0 to 63 for the squares a1 to h8, and 64 for a pass.
"""

from flipstakes.othello.batch._games import Batch, play
from flipstakes.othello.batch._mcts import MctsResults, mcts
from flipstakes.othello.batch._positions import (
    Examples,
    from_boards,
    from_games,
    legal_masks,
    observations,
)
from flipstakes.othello.batch._searches import Results, analyze, evaluate, search, solve
from flipstakes.othello.batch._symmetry import (
    transform_actions,
    transform_policies,
    transform_positions,
)

__all__ = [
    "Batch",
    "Examples",
    "MctsResults",
    "Results",
    "analyze",
    "evaluate",
    "from_boards",
    "from_games",
    "legal_masks",
    "mcts",
    "observations",
    "play",
    "search",
    "solve",
    "transform_actions",
    "transform_policies",
    "transform_positions",
]
