"""Boards drawn in text: eight rows, with or without coordinates and a frame."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from flipstakes._core.othello import Board
from flipstakes.othello._formats import pasted
from flipstakes.othello._formats.entries import MAX_GAME, TOO_LONG, Entry, parse_each, refuse_size
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game

_SYMBOLS = {"X": "Xx*Bb#@●⚫■", "O": "OoWw○◯⚪", "-": "-._+·・□"}
_PLAIN = str.maketrans(
    {symbol: plain for plain, symbols in _SYMBOLS.items() for symbol in symbols}
    | dict.fromkeys("|│║\t", " ")
    | {"\ufe0f": ""}
)
_ROW = re.compile(r" *+([1-8]?) *+((?: *+[-XO]){8})(?: *+[1-8](?!\d).*| {2,}+(?![-XO ]{6}).*| *+)")
_COLUMNS = re.compile(r"[\s|]*+a[\s|]*+b[\s|]*+c[\s|]*+d(?:[\s|]*+[e-p])*+[\s|]*+", re.I)
_SIDE = r"(black|white|[xo*bw●○])"
_TURN = re.compile(
    rf"(?<!\w){_SIDE}(?:'s)? ?(?:\(.\) )?(?:to (?:move|play)|turn)"
    rf"|(?:to (?:move|play)|turn) ?[:=] ?{_SIDE}(?!\w)|^{_SIDE};?$|([黒白])番",
    re.I,
)


@dataclass
class _Diagram:
    rows: list[re.Match[str]] = field(default_factory=list)
    turn: str | None = None
    moves: str = ""


def recognises(source: Source) -> bool:
    lines = [line for line in map(str.strip, pasted.normal(source.head_text).split("\n")) if line]
    rows = sum(bool(_ROW.fullmatch(line.translate(_PLAIN))) for line in lines)
    return rows >= 8 or any(map(_COLUMNS.fullmatch, lines))


def read(source: Source) -> Iterator[Entry]:
    return parse_each(_diagrams(source.lines()), _game)


def _diagrams(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, _Diagram]]:
    """A side to move belongs to the diagram above it, unless that one has its own."""
    diagram, first = _Diagram(), 1
    for number, raw in lines:
        line = pasted.normal(raw).strip()
        row, turn = _ROW.fullmatch(line.translate(_PLAIN)), _TURN.search(line[:200])
        if len(diagram.rows) == 8 and (row or (turn and diagram.turn)):
            yield first, diagram
            diagram = _Diagram()
        if row:
            first = first if diagram.rows else number
            diagram.rows.append(row)
        elif _COLUMNS.fullmatch(line):
            if (size := sum(map(str.isalpha, line))) != 8:
                refuse_size(size)
        elif pasted.begins_with_move(line):
            if len(diagram.rows) < 8:
                raise ValueError(f"line {number}: give moves or a diagram, not one and the other")
            diagram.moves += f" {line}"
            if len(diagram.moves) > MAX_GAME:
                raise ValueError(f"the game at line {first}: {TOO_LONG}")
        if turn:
            side = next(filter(None, turn.groups()))[0]
            diagram.turn = {"黒": "X", "白": "O"}.get(side, side.translate(_PLAIN))
    if diagram.rows or first == 1:
        yield first, diagram


def _game(diagram: _Diagram) -> Game:
    if len(diagram.rows) != 8:
        raise ValueError(f"the diagram has {len(diagram.rows)} rows of eight squares, and needs 8")
    labels = "".join(row[1] for row in diagram.rows)
    if labels not in ("", "12345678", "87654321"):
        raise ValueError(f"the diagram's rows are numbered {', '.join(labels)}")
    squares = "".join(row[2] for row in sorted(diagram.rows, key=lambda row: row[1]))
    start = Board.from_text(squares + (diagram.turn or "XO"[squares.count("-") % 2]))
    if not diagram.turn:
        message = f"the diagram names no side to move; by its count of discs, it is {start.turn}"
        warnings.warn(message, stacklevel=2)
    return Game(pasted.bare_moves(diagram.moves), start)
