"""A game as a numbered diagram: each square has the number of the move that filled it."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from flipstakes._core.othello import Board
from flipstakes.othello._formats import fields, pasted
from flipstakes.othello._formats.entries import Entry, parse_each
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import IllegalMoveError

_CELL = re.compile(r"[●○]?(\d\d?)|([xb*#@●⚫]{1,2})|([ow○◯⚪]{1,2})|[-._+·・]*", re.I)
_SEPARATOR = re.compile(r"[|│,;\t]")
_CENTRE = (27, 28, 35, 36)
_FRAME = re.compile(r"[-+=|:─┼├┤\s]*")

_Grid = tuple[list[str], dict[str, str]]
"""The 64 cells, and the headers above them."""


def recognises(source: Source) -> bool:
    rows = (row for line in source.head_text.split("\n") if (row := _row(line)))
    cells = [cell for row in islice(rows, 8) for cell in row]
    numbers = [_number(cell) for cell in cells]
    is_distinct = len(set(filter(None, numbers))) == sum(map(bool, numbers)) > 1
    return (
        len(cells) == 64
        and not any(numbers[at] for at in _CENTRE)
        and (is_distinct or max(numbers) > 9)
    )


def read(source: Source) -> Iterator[Entry]:
    return parse_each(_grids(source.lines()), _game)


def _grids(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, _Grid]]:
    cells: list[str] = []
    said: dict[str, str] = {}
    first = 0
    for number, line in lines:
        if row := _row(line):
            first = first if cells else number
            if len(cells := cells + row) == 64:
                yield first, (cells, said)
                cells, said = [], {}
        elif cells and not _FRAME.fullmatch(line):
            raise ValueError(f"line {number} is no row of eight squares of the numbered diagram")
        elif found := fields.fields_in(pasted.normal(line).strip()):
            said |= found
        else:
            pasted.leave_out(number, line)
    if cells:
        yield first, (cells, said)


def _row(line: str) -> list[str] | None:
    """Its eight cells, without the row's number on either side."""
    line = pasted.normal(line[:200]).strip(" ")
    if len(cells := _SEPARATOR.split(line)) < 8:
        cells = _SEPARATOR.sub(" ", line).split()
    elif line[0] in "|│":
        cells = cells[1:]
    cells = [cell.strip(' "') for cell in cells]
    if line[-1:] in ("|", "│") and cells and not cells[-1]:
        cells.pop()
    if len(cells) in (9, 10) and re.fullmatch("[1-8]", cells[0]) and cells[9:] in ([], cells[:1]):
        cells = cells[1:9]
    is_rule = all(len(cell) > 2 for cell in cells)
    return cells if len(cells) == 8 and not is_rule and all(map(_CELL.fullmatch, cells)) else None


def _number(cell: str) -> int:
    return int(found[1]) if (found := _CELL.fullmatch(cell)) and found[1] else 0


def _game(grid: _Grid) -> Game:
    cells, said = grid
    if len(cells) != 64:
        raise ValueError(f"the numbered diagram has {len(cells) // 8} rows, and needs 8")
    numbered = sorted((number, at) for at, cell in enumerate(cells) if (number := _number(cell)))
    for wanted, (number, _) in enumerate(numbered, numbered[0][0] if numbered else 1):
        if number != wanted:
            fault = f"no move {wanted}" if number > wanted else f"move {number} twice"
            raise ValueError(f"the numbered diagram has {fault}")
    kinds = (found.lastindex if (found := _CELL.fullmatch(cell)) else None for cell in cells)
    squares = "".join("--XO"[kind or 0] for kind in kinds)
    if not squares.strip("-"):
        squares = Board().to_text()[:64]
    moves, headers = [at for _, at in numbered], fields.finished(said)
    # The number of discs tells the side to move, unless somebody has passed.
    likely, other = ("XO", "OX")[squares.count("-") % 2]
    try:
        return Game(moves, Board.from_text(squares + likely), headers)
    except IllegalMoveError as error:
        try:
            return Game(moves, Board.from_text(squares + other), headers)
        except IllegalMoveError:
            raise error from None
