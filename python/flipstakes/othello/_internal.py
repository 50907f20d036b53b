"""What the rest of Flipstakes may use of Othello, and users may not."""

from flipstakes._core.othello import DEFAULT_DEPTH, HIGHEST_LEVEL, MAX_HASH_MB, must_pass, squares
from flipstakes.othello._base_engine import BaseEngine
from flipstakes.othello._book.lookup import Allowance, book_path
from flipstakes.othello._book.lookup import choose as choose_book_move
from flipstakes.othello._book_making.building import DEPTH as BOOK_DEPTH
from flipstakes.othello._book_making.building import HASH_MB as BOOK_HASH_MB
from flipstakes.othello._book_making.building import MOVES as BOOK_MOVES
from flipstakes.othello._book_making.growing import DEPTH as GROWTH_DEPTH
from flipstakes.othello._book_making.growing import DISC_COST as GROWTH_DISC_COST
from flipstakes.othello._book_making.growing import HASH_MB as GROWTH_HASH_MB
from flipstakes.othello._engine import HASH_MB, warm_up
from flipstakes.othello._finding import MoveTally
from flipstakes.othello._formats import analysis as analysis_file
from flipstakes.othello._formats.obf import line_of as puzzle_line
from flipstakes.othello._formats.pasted import looks_like_moves
from flipstakes.othello._formats.reading import game_files
from flipstakes.othello._formats.source import Pasted
from flipstakes.othello._formats.transcript import parse as parse_transcript
from flipstakes.othello._formats.writing import FORMATS, format_for
from flipstakes.othello._game import without_ending
from flipstakes.othello._many import job_count
from flipstakes.othello._nodes import Node
from flipstakes.othello._opening_lines import Openings, built_in_lines, opening_lines
from flipstakes.othello._opening_tree import LEAST as TREE_LEAST
from flipstakes.othello._opening_tree import MOVES as TREE_MOVES
from flipstakes.othello._protocols.client import Client, Pace
from flipstakes.othello._protocols.codingame import FIRST_MOVE_SECONDS, CodinGameClient
from flipstakes.othello._protocols.gtp_client import GtpClient
from flipstakes.othello._protocols.nboard_client import NBoardClient
from flipstakes.othello._puzzles import EMPTIES as PUZZLE_EMPTIES
from flipstakes.othello._puzzles import GRADES, MOST_ON_A_SHEET, missed_puzzles, source_of
from flipstakes.othello._puzzles import task as puzzle_task
from flipstakes.othello._review.page import check_size as check_page_size
from flipstakes.othello._review.records import OUTCOMES, changes_outcome, outcome, player_totals
from flipstakes.othello._review.search import DEPTH as REVIEW_DEPTH
from flipstakes.othello._review.search import EXACT as REVIEW_EXACT
from flipstakes.othello._rows import HEADER as RESULT_HEADER
from flipstakes.othello._rows import result_cells
from flipstakes.othello._saved import SavedGame
from flipstakes.othello._vocabulary import NAMES as MOVE_NAMES
from flipstakes.othello._words import SIDES, discs, judgement, opening_phrase, versus

__all__ = [
    "BOOK_DEPTH",
    "BOOK_HASH_MB",
    "BOOK_MOVES",
    "DEFAULT_DEPTH",
    "FIRST_MOVE_SECONDS",
    "FORMATS",
    "GRADES",
    "GROWTH_DEPTH",
    "GROWTH_DISC_COST",
    "GROWTH_HASH_MB",
    "HASH_MB",
    "HIGHEST_LEVEL",
    "MAX_HASH_MB",
    "MOST_ON_A_SHEET",
    "MOVE_NAMES",
    "OUTCOMES",
    "PUZZLE_EMPTIES",
    "RESULT_HEADER",
    "REVIEW_DEPTH",
    "REVIEW_EXACT",
    "SIDES",
    "TREE_LEAST",
    "TREE_MOVES",
    "Allowance",
    "BaseEngine",
    "Client",
    "CodinGameClient",
    "GtpClient",
    "MoveTally",
    "NBoardClient",
    "Node",
    "Openings",
    "Pace",
    "Pasted",
    "SavedGame",
    "analysis_file",
    "book_path",
    "built_in_lines",
    "changes_outcome",
    "check_page_size",
    "choose_book_move",
    "discs",
    "format_for",
    "game_files",
    "job_count",
    "judgement",
    "looks_like_moves",
    "missed_puzzles",
    "must_pass",
    "opening_lines",
    "opening_phrase",
    "outcome",
    "parse_transcript",
    "player_totals",
    "puzzle_line",
    "puzzle_task",
    "result_cells",
    "source_of",
    "squares",
    "versus",
    "warm_up",
    "without_ending",
]
