"""Moves as people type and paste them."""

import re
import unicodedata

# What NFKC leaves of East Asian and typographic punctuation, and marks that have no width.
_PUNCTUATION = str.maketrans("、。‐‑–−ー“”", ',.-----""', "\u200b\u200e\u200f\u2060\ufeff")  # noqa: RUF001
_MOVE_NUMBER = re.compile(r"(?<![A-Za-z\d])\d{1,3}+(?:\.++|[):]|(?=\s+[A-Za-z]))")
_SEPARATOR = re.compile(r"[.;→]|->|(?<=[1-8])\s?-\s?(?=[A-Ha-h][1-8])")
_BEGINS_WITH_MOVE = re.compile(r"[\s,]*+[a-z]\d(?!\d)", re.I)
_RUN_OF_MOVES = re.compile(r"[a-h][1-8][a-h][1-8]|(?:\b[a-h][1-8][\s,]++){3}", re.I)


def normal(text: str) -> str:
    """Full-width and other look-alike characters become plain ones."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    return text.replace("パス", " pass ").replace("—", "--")


def bare_moves(text: str) -> str:
    """Takes out move numbers and punctuation, which leaves what `parse_moves` reads."""
    return text if text.isalnum() else _SEPARATOR.sub(" ", _MOVE_NUMBER.sub(" ", text)).strip()


def begins_with_move(text: str) -> bool:
    return bool(_BEGINS_WITH_MOVE.match(bare_moves(normal(text[:40]))))


def looks_like_moves(text: str) -> bool:
    """Tells a game, even a mistyped one, from a title."""
    return begins_with_move(text) or bool(_RUN_OF_MOVES.search(normal(text[:400])))
