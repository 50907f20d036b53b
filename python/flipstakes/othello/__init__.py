"""Othello: boards, the engine and game records."""

from importlib import import_module
from typing import TYPE_CHECKING

from flipstakes._core.othello import Board, Limit, SearchResult, kernel, perft
from flipstakes.othello import _border as _border
from flipstakes.othello._engine import Engine
from flipstakes.othello._game import Game
from flipstakes.othello._notes import Note
from flipstakes.othello._vocabulary import PASS, Color, IllegalMoveError, InvalidMoveError, Move

if TYPE_CHECKING:
    from flipstakes.othello._analysis import Analysis
    from flipstakes.othello._book.lookup import Book, BookMove
    from flipstakes.othello._book_conversion import convert_book
    from flipstakes.othello._book_making.building import build_book
    from flipstakes.othello._book_making.growing import grow_book
    from flipstakes.othello._evaluation import Evaluation
    from flipstakes.othello._external import EngineError, ExternalEngine
    from flipstakes.othello._finding import count_moves, find_games
    from flipstakes.othello._formats.obf import Problem
    from flipstakes.othello._formats.reading import read_games, read_problems
    from flipstakes.othello._formats.writing import write_games
    from flipstakes.othello._many import analyze_many, solve_many
    from flipstakes.othello._opening_names import opening_name
    from flipstakes.othello._opening_tree import opening_tree
    from flipstakes.othello._openings import built_in_openings, generate_openings
    from flipstakes.othello._protocols import serve
    from flipstakes.othello._puzzles import puzzles, write_puzzles
    from flipstakes.othello._review.reasons import Reason
    from flipstakes.othello._review.records import PlayerTotals, ReviewedMove
    from flipstakes.othello._review.reports import Review, ReviewSummary
    from flipstakes.othello._review.search import review, review_many
    from flipstakes.othello._svg import svg
else:
    # A program that only plays moves and searches should not wait for these.
    _ON_DEMAND = {
        "._analysis": ["Analysis"],
        "._book_conversion": ["convert_book"],
        "._book_making.building": ["build_book"],
        "._book_making.growing": ["grow_book"],
        "._book.lookup": ["Book", "BookMove"],
        "._svg": ["svg"],
        "._evaluation": ["Evaluation"],
        "._external": ["EngineError", "ExternalEngine"],
        "._finding": ["count_moves", "find_games"],
        "._formats.obf": ["Problem"],
        "._formats.reading": ["read_games", "read_problems"],
        "._formats.writing": ["write_games"],
        "._many": ["analyze_many", "solve_many"],
        "._opening_names": ["opening_name"],
        "._opening_tree": ["opening_tree"],
        "._openings": ["built_in_openings", "generate_openings"],
        "._protocols": ["serve"],
        "._puzzles": ["puzzles", "write_puzzles"],
        "._review.reasons": ["Reason"],
        "._review.records": ["PlayerTotals", "ReviewedMove"],
        "._review.reports": ["Review", "ReviewSummary"],
        "._review.search": ["review", "review_many"],
    }

    def __getattr__(name: str) -> object:
        for module, names in _ON_DEMAND.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(module, __name__), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "PASS",
    "Analysis",
    "Board",
    "Book",
    "BookMove",
    "Color",
    "Engine",
    "EngineError",
    "Evaluation",
    "ExternalEngine",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "Limit",
    "Move",
    "Note",
    "PlayerTotals",
    "Problem",
    "Reason",
    "Review",
    "ReviewSummary",
    "ReviewedMove",
    "SearchResult",
    "analyze_many",
    "build_book",
    "built_in_openings",
    "convert_book",
    "count_moves",
    "find_games",
    "generate_openings",
    "grow_book",
    "kernel",
    "opening_name",
    "opening_tree",
    "perft",
    "puzzles",
    "read_games",
    "read_problems",
    "review",
    "review_many",
    "serve",
    "solve_many",
    "svg",
    "write_games",
    "write_puzzles",
]
