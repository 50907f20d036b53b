"""Moves as people type and paste them."""

import re
import unicodedata
import warnings

from flipstakes._core.othello import numbered_moves
from flipstakes._support.text import printable, shorten
from flipstakes.othello._vocabulary import NAMES, PASS

# What NFKC leaves of East Asian and typographic punctuation, and marks that have no width.
_PUNCTUATION = str.maketrans("、。‐‑–−ー“”", ',.-----""', "\u200b\u200e\u200f\u2060\ufeff")  # noqa: RUF001
_SQUARE = "[a-h][1-8]"
_MOVE = rf"(?:{_SQUARE}|pass|p[as]|--)"
# All that may stand between moves and says nothing that the rules do not. Add to it freely: what
# is left must still be a legal game.
_BETWEEN = (
    r"(?<![A-Za-z\d])\d{1,3}+(?:\.++|[):]|(?=\s+[A-Za-z黒白●○])|手目)",  # move numbers
    rf"\A[-*•]\s++(?=(?:{_MOVE}[\s,]*+)++\Z)",  # a list's bullet
    rf"\A[\s|]*+\d{{1,3}}+(?=(?:\s*+[,|]\s*+(?:[a-z]\d|{_MOVE})){{1,2}}[\s,|]*+\Z)",  # a row
    r"\(\d\d?(?::\d\d){1,2}\)",  # a move's time
    # The side that moves.
    rf"(?:(?<![a-z])(?:(?:black|white)(?: plays(?= {_MOVE}\.?\Z))?"
    rf"|[bwxo](?=[\s:.(=,;\x22]))|[黒白흑백●○⚫⚪])[\s:.(=,;|\x22-]*+(?={_MOVE})",
    r"""(?<=[1-8])"?[,\t][ "]*+(?:black|white)\Z""",  # or after its move, in a row
    r"\A\d{1,3}+(?=[,;]\s*+(?:black|white|[bwxo])\s*+[,;])",  # its number, in a row
    r"(?<=[1-8.])\s++-(?!\S)",  # a dash for a pass, which may be left out
    rf"(?<![-+])[-+](?={_SQUARE})|(?<=[1-8])\s?-\s?(?={_SQUARE})",  # Logistello's sides, hyphens
    r"(?<=[1-8])[!?)]++",  # marks
    r"""->|[.;→>|/\[\]'"]""",  # arrows, bars, and the brackets and quotes of a list
)
_NOT_MOVES = re.compile("|".join(_BETWEEN), re.I)
_LETTER_AND_DIGIT = re.compile(r"[a-z]\d(?!\d)", re.I)
_ONLY_MOVES = re.compile(rf"[\s,]*+(?:{_MOVE}[\s,]*+)++", re.I)
_BEGINS_WITH_MOVE = re.compile(r"[\s,]*+[a-z]\d(?!\d)", re.I)
_RUN_OF_MOVES = re.compile(rf"{_SQUARE}{_SQUARE}|(?:\b{_SQUARE}(?:[\s,]++|$)){{3}}", re.I)
_SQUARE_OR_ROW = re.compile(
    rf"(?<![a-z\d]){_SQUARE}(?![a-z\d])|{_SQUARE}{_SQUARE}"
    r"|(?-i:(?=[-. |]{0,30}+[XO●○])(?:[-.*XO●○][ |]*+){8})",
    re.I,
)


def normal(text: str) -> str:
    """Full-width and other look-alike characters become plain ones."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    return text.replace("パス", " pass ").replace("—", "--")


def bare_moves(text: str) -> str:
    """Takes out move numbers, sides and punctuation, which leaves what `parse_moves` reads."""
    if text.isascii() and text.isalnum():
        return text
    if (codes := numbered_moves(text)) and PASS not in codes:  # the usual form, far sooner
        return " ".join([NAMES[code] for code in codes])
    return _NOT_MOVES.sub(" ", text).strip()


def is_moves(bare: str) -> bool:
    return bool(_ONLY_MOVES.fullmatch(bare))


def begins_with_move(text: str) -> bool:
    found = _LETTER_AND_DIGIT.search(head := normal(text[:40]))
    return bool(found and (not found.start() or _BEGINS_WITH_MOVE.match(bare_moves(head))))


def looks_like_moves(text: str) -> bool:
    """Tells a game, even a mistyped one, from a title."""
    return begins_with_move(text) or bool(_RUN_OF_MOVES.search(normal(text[:400])))


def leave_out(number: int, line: str) -> None:
    """Every reader drops a line through this, so that no move or board goes in silence."""
    if not line.startswith(("#", "%", "//")) and _SQUARE_OR_ROW.search(normal(line)):
        quoted = printable(shorten(line.strip()))
        warnings.warn(f"line {number} is left out, as it is no game: {quoted}", stacklevel=2)
