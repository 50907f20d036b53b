"""Othello: boards, the engine and game records."""

from flipstakes._core.othello import Board, SearchResult, kernel, perft
from flipstakes.othello._book.building import build_book
from flipstakes.othello._book.lookup import Book, BookMove
from flipstakes.othello._engine import Engine
from flipstakes.othello._formats.obf import Problem
from flipstakes.othello._formats.reading import read_games, read_problems
from flipstakes.othello._formats.writing import write_games
from flipstakes.othello._game import Game
from flipstakes.othello._many import analyze_many, solve_many
from flipstakes.othello._openings import built_in_openings, generate_openings
from flipstakes.othello._protocols import serve
from flipstakes.othello._review.records import PlayerTotals, Review, ReviewedMove, ReviewSummary
from flipstakes.othello._review.search import review, review_many
from flipstakes.othello._vocabulary import PASS, Color, IllegalMoveError, InvalidMoveError, Move

__all__ = [
    "PASS",
    "Board",
    "Book",
    "BookMove",
    "Color",
    "Engine",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "PlayerTotals",
    "Problem",
    "Review",
    "ReviewSummary",
    "ReviewedMove",
    "SearchResult",
    "analyze_many",
    "build_book",
    "built_in_openings",
    "generate_openings",
    "kernel",
    "perft",
    "read_games",
    "read_problems",
    "review",
    "review_many",
    "serve",
    "solve_many",
    "write_games",
]
