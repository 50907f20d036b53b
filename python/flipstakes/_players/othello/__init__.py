"""The players of Othello: built in, outside programs and callables, each with a book or without."""

from flipstakes._players.othello.analyst import open_analyst
from flipstakes._players.othello.batched import Batched, Positions
from flipstakes._players.othello.config import SHALLOW_LEVEL, configure, describe, level_of
from flipstakes._players.othello.evaluation import given_evaluation
from flipstakes._players.othello.opponent import Opponent
from flipstakes._players.othello.position import OthelloPosition

__all__ = [
    "SHALLOW_LEVEL",
    "Batched",
    "Opponent",
    "OthelloPosition",
    "Positions",
    "configure",
    "describe",
    "given_evaluation",
    "level_of",
    "open_analyst",
]
