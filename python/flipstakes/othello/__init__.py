"""Othello: boards, the engine and game records."""

from flipstakes._core.othello import Board, Engine, SearchResult, kernel, perft
from flipstakes.othello._vocabulary import PASS, Color, IllegalMoveError, InvalidMoveError, Move

__all__ = [
    "PASS",
    "Board",
    "Color",
    "Engine",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "SearchResult",
    "kernel",
    "perft",
]
