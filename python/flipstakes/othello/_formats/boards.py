"""A board on one line, in the layouts that programs print, and the words for the side to move."""

import re
import warnings

from flipstakes._core.othello import Board
from flipstakes._support.text import shorten
from flipstakes.othello._formats.entries import refuse_size

_SIDE = r"(black|white|[xo*bw●○黒白])"
_TO_MOVE = r"(?:to (?:move|play)|turn|next(?: player| move| up)?|(?:current )?player|side|手番)"
_TURN = re.compile(
    rf"(?<!\w){_SIDE}(?:'s)? ?(?:\(.\) )?(?:is )?(?:to (?:move|play|go)|turn|(?:moves?|plays)\W*$)"
    rf"|{_TO_MOVE} ?(?:[:=]| is) ?{_SIDE}(?!\w)|^{_SIDE};?$|([黒白])の?手?番",
    re.I,
)
# Each layout ends where the side to move begins. A new one needs only a pattern and its reader.
_SQUARES = re.compile(r"(?:(?:BO)?\[?8\s++)?((?:[-.*XOBW●○·_][\s/|,]*+){64})", re.I)
_USUAL = re.compile("[-XO]{64} [XO]")
_FEN = re.compile(r"(?:[1-8pP]{1,8}+/){7}[1-8pP]{1,8}+")
_AFTER_SQUARES = re.compile(
    rf"[\s;,(]*+(?:{_TO_MOVE} ?[:=] ?)?{_SIDE}(?![1-8])(?:'s turn|\s++to (?:move|play)|番)?[\])]?"
    r"(?: - -(?: \d+){0,2})?",
    re.I,
)
_SCORE = re.compile(r"[\s;,]*+[+-]?\d{1,2}(?:\.\d+)?(?![\d.)])\s*+")
_PLAIN = str.maketrans("●○·_", "XO--", "/|,")


def side_in(text: str) -> str | None:
    """`X` or `O`, if the text says whose turn it is."""
    found = _TURN.search(text[:200])
    return found and _symbol(next(filter(None, found.groups())))


def split_board(text: str, side: str | None = None) -> tuple[Board, str] | None:
    """The board that the text begins with, and the rest. `side` serves if it names none."""
    if _USUAL.fullmatch(text):
        return Board.from_text(text), ""
    if found := _SQUARES.match(text):
        squares, end = found[1].translate(_PLAIN), found.end()
    elif found := _FEN.match(text):
        squares, end = from_fen(f"{found[0]} b").to_text()[:64], found.end()
    else:
        return None
    rest = text[end:]
    if re.search(r"\S\S\s++\S\s*+$", found[0][-12:]) and not _AFTER_SQUARES.match(rest):
        return None  # the last symbol stands apart, so it is the side, and a square is missing
    if _SCORE.fullmatch(text, end := len(text[:end].rstrip())):
        # Training data has a score in place of the side, and always shows the mover as X.
        return Board.from_text(squares + "X"), ""
    if stated := _AFTER_SQUARES.match(rest):
        side, rest = _symbol(stated[1]), rest[stated.end() :]
    elif rest.lstrip(" ;,]") and not re.match(r"[\s;,\]]*+(?:1\. ?)?[a-h][1-8]", rest, re.I):
        return None
    board = Board.from_text(squares + side) if side else with_likely_side(squares, "board")
    return board, "" if _SCORE.fullmatch(rest) else rest.lstrip(" \t;,]")


def with_likely_side(squares: str, noun: str) -> Board:
    board = Board.from_text(squares + "X")
    board = Board.from_text(squares + "XO"[board.empties % 2])
    message = f"the {noun} names no side to move; by its count of discs, it is {board.turn}"
    warnings.warn(message, stacklevel=2)
    return board


def _symbol(side: str) -> str:
    return "X" if side[0] in "bBxX*●黒" else "O"


def from_fen(fen: str) -> Board:
    """As Edax has it: row 8 comes first, `p` is Black and `P` is White."""
    ranks, turn, *_ = [*fen.split(), ""]
    if "/" not in ranks:
        return Board.from_text(fen)
    if ranks.count("/") != 7:
        refuse_size(ranks.count("/") + 1)
    rows = [re.sub("[1-8]", lambda run: "-" * int(run[0]), row) for row in ranks.split("/")]
    if not all(re.fullmatch("[-pP]{8}", row) for row in rows):
        raise ValueError(f"its FEN, {shorten(fen)!r}, is not an Othello position")
    return Board.from_text("".join(reversed(rows)).replace("p", "X").replace("P", "O") + turn)


def to_fen(board: Board) -> str:
    squares = board.to_text()[:64].replace("X", "p").replace("O", "P")
    rows = "/".join(squares[at : at + 8] for at in range(56, -1, -8))
    return f"{re.sub('-+', lambda run: str(len(run[0])), rows)} {board.turn.value[0]} - - 0 1"
