"""The properties of one GGF game, for files and for the NBoard protocol."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from flipstakes._core.othello import Board
from flipstakes.othello._formats.entries import ANTI, refuse_size
from flipstakes.othello._formats.headers import one_line
from flipstakes.othello._vocabulary import PASS, Color, Move

SIDES = {"B": Color.BLACK, "W": Color.WHITE}

_PROPERTY = re.compile(r"(?<![A-Za-z])([A-Za-z]++)\s*+\[([^\[\]]*+)\]")
# GGF has no escapes, so the characters that could end a value or a game are replaced.
_SAFE = str.maketrans("[];", "(),")


def properties(text: str) -> list[tuple[str, str]]:
    """Each name and value. Games that are not plain Othello are refused."""
    found = [(name.upper(), value.strip()) for name, value in _PROPERTY.findall(text)]
    if not found:
        raise ValueError("this is not a game in GGF")
    for name, value in found:
        if name == "GM" and value.lower() not in ("othello", "reversi"):
            raise ValueError(f"it is a game of {value[:20]!r}, not of Othello")
        if name == "TY" and re.fullmatch(r"[sk\dbwr]*+a[sk\dbwr]*", value.lower()):
            raise ValueError(ANTI)
    return found


def is_whole(text: str) -> bool:
    """Whether a game holds nothing but properties."""
    return not _PROPERTY.sub("", text[1:-1]).replace(";", "").strip()


def start_board(value: str) -> Board:
    """Reads `BO`."""
    size, squares, *_ = [*value.split(maxsplit=1), "", ""]
    if size != "8":
        refuse_size(size or "missing")
    return Board.from_text(squares)


def move_name(move: Move) -> str:
    return "PA" if move == PASS else str(move).upper()


def compose(
    header: Iterable[tuple[str, str]],
    start: Board,
    moves: Iterable[str],
    kind: str = "8",
    comments: Iterable[str] = (),
) -> str:
    """`moves` include the passes. A comment, which is safe as it stands, follows its move."""
    sides = "BW" if start.turn == Color.BLACK else "WB"
    known = "".join(f"{name}[{one_line(value).translate(_SAFE)}]" for name, value in header)
    played = "".join(
        f"{sides[at % 2]}[{move}]" + (f"C[{comment}]" if comment else "")
        for at, (move, comment) in enumerate(zip_longest(moves, comments))
    )
    return f"(;GM[Othello]{known}TY[{kind}]BO[8 {start.to_text().replace('X', '*')}]{played};)"
