"""The sessions of Othello: a game between two players, a study of one, and practice."""

from flipstakes._session.othello import schema, sentences
from flipstakes._session.othello.analyzer import Analyzer
from flipstakes._session.othello.explorer import Explorer
from flipstakes._session.othello.openers import GameOpener, StudyOpener
from flipstakes._session.othello.practice import PracticeOpener, StudyPractice
from flipstakes._session.othello.session import BEST_DEFENCE, GAME, HUMAN, OthelloSession, is_human
from flipstakes._session.othello.study import Study

__all__ = [
    "BEST_DEFENCE",
    "GAME",
    "HUMAN",
    "Analyzer",
    "Explorer",
    "GameOpener",
    "OthelloSession",
    "PracticeOpener",
    "Study",
    "StudyOpener",
    "StudyPractice",
    "is_human",
    "schema",
    "sentences",
]
