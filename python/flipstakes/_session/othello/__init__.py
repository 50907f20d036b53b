"""The sessions of Othello: a game between two players, and a study of one."""

from flipstakes._session.othello import sentences
from flipstakes._session.othello.analyzer import Analyzer
from flipstakes._session.othello.explorer import Explorer
from flipstakes._session.othello.opponent import player_label
from flipstakes._session.othello.session import (
    BEST_DEFENCE,
    GAME,
    HUMAN,
    OthelloSession,
    is_human,
    read_game,
)
from flipstakes._session.othello.study import STUDIES, Study
from flipstakes._session.othello.tree import Node

__all__ = [
    "BEST_DEFENCE",
    "GAME",
    "HUMAN",
    "STUDIES",
    "Analyzer",
    "Explorer",
    "Node",
    "OthelloSession",
    "Study",
    "is_human",
    "player_label",
    "read_game",
    "sentences",
]
