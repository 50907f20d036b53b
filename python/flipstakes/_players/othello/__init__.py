"""The players of Othello: built in, outside programs and callables, each with a book or without."""

from flipstakes._players.othello.config import configure
from flipstakes._players.othello.position import OthelloPosition

__all__ = ["OthelloPosition", "configure"]
