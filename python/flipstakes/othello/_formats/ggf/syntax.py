"""The properties of one GGF game, for files and for the NBoard protocol."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import zip_longest

from flipstakes._core.othello import Board
from flipstakes.othello._formats.entries import ANTI, SIDES, SidedMoves, refuse_size
from flipstakes.othello._formats.headers import one_line
from flipstakes.othello._vocabulary import PASS, Color, Move

_PROPERTY = re.compile(r"(?<![A-Za-z])([A-Za-z]++)\s*+\[([^\[\]]*+)\]")
_BEFORE_MOVES = re.compile(r"\(;(?:\s*+[A-Z][A-Z]++\[[^\[\]]*+\])++")
_ANTI = re.compile(r"[sk\dbwr]*+a[sk\dbwr]*", re.I)
# GGF has no escapes, so the characters that could end a value or a game are replaced.
_SAFE = str.maketrans("[];", "(),")


def properties(text: str) -> list[tuple[str, str]]:
    """Each name and value. Games that are not plain Othello are refused."""
    found = [(name.upper(), value.strip()) for name, value in _PROPERTY.findall(text)]
    _check_kind(found)
    return found


def split(text: str) -> tuple[dict[str, str], SidedMoves]:
    """The moves of a game that holds nothing but properties, and the last value of each other."""
    moves = SidedMoves()
    if head := _BEFORE_MOVES.match(text):
        text = head[0] + text[moves.take(text, head.end(), False) :]
    between = _PROPERTY.split(text)
    names, values = list(map(str.upper, between[1::3])), list(map(str.strip, between[2::3]))
    found = dict(zip(names, values, strict=True))
    _check_kind(found.items())
    if "".join(between[::3]).strip()[1:-1].replace(";", "").strip():
        raise ValueError("it has text that is not of the form NAME[value]")
    for name, value in zip(names, values, strict=True) if "B" in names or "W" in names else ():
        if name in SIDES:
            moves.add(name, value.partition("/")[0])
    return found, moves


def _check_kind(found: Collection[tuple[str, str]]) -> None:
    if not found:
        raise ValueError("this is not a game in GGF")
    for name, value in found:
        if name == "GM" and value.lower() not in ("othello", "reversi"):
            raise ValueError(f"it is a game of {value[:20]!r}, not of Othello")
        if name == "TY" and _ANTI.fullmatch(value):
            raise ValueError(ANTI)


@lru_cache(maxsize=1)
def start_board(value: str) -> Board:
    """Reads `BO`."""
    size, squares, *_ = [*value.split(maxsplit=1), "", ""]
    if size != "8":
        refuse_size(size or "missing")
    return Board.from_text(squares)


def move_name(move: Move) -> str:
    return "PA" if move == PASS else str(move).upper()


def move_properties(
    start: Board, moves: Iterable[str], comments: Iterable[str] = ()
) -> Iterator[str]:
    """`moves` include the passes. A comment, which is safe as it stands, follows its move."""
    sides = "BW" if start.turn == Color.BLACK else "WB"
    for at, (move, comment) in enumerate(zip_longest(moves, comments)):
        yield f"{sides[at % 2]}[{move}]" + (f"C[{comment}]" if comment else "")


def compose(
    header: Iterable[tuple[str, str]], start: Board, played: Iterable[str], kind: str = "8"
) -> str:
    known = "".join([f"{name}[{_safe(value)}]" for name, value in header])
    return f"(;GM[Othello]{known}TY[{kind}]BO[{_board_value(start)}]{''.join(played)};)"


@lru_cache(maxsize=1 << 12)
def _safe(value: str) -> str:
    return one_line(value).translate(_SAFE)


@lru_cache(maxsize=1)
def _board_value(start: Board) -> str:
    return f"8 {start.to_text().replace('X', '*')}"
