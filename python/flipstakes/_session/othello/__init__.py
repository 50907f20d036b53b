"""A session of Othello."""

from flipstakes._session.othello.analyzer import Analyzer
from flipstakes._session.othello.session import GAME, HUMAN, OthelloSession, is_human, read_game

__all__ = ["GAME", "HUMAN", "Analyzer", "OthelloSession", "is_human", "read_game"]
