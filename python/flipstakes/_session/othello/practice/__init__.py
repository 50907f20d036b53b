"""Practice: puzzles, one's own mistakes, a repertoire and the first lesson, all as exercises."""

from flipstakes._session.othello.practice.opener import PracticeOpener
from flipstakes._session.othello.practice.schema import StudyPractice

__all__ = ["PracticeOpener", "StudyPractice"]
