"""CSV with a column of moves. Its other columns become headers."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypeAlias

from flipstakes.othello._formats import headers, pasted, transcript
from flipstakes.othello._formats.entries import Entry, parse_each
from flipstakes.othello._formats.lines import read_line
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game

_DELIMITERS = ",;\t|"
_MOVES_WORDS = ("moves", "transcript", "record", "list", "kifu", "棋譜")
_MOVES_NAME = re.compile(rf"(?:game|move)?[ _-]?(?:{'|'.join(_MOVES_WORDS)})", re.I)
_END_NAME = re.compile(r"final|last|\bend|_end|result", re.I)
_PLAYER_NAME = re.compile(r"(?:player[ _]?)?(black|white)(?:[ _]?(?:player|name))*+", re.I)
_MOVES = re.compile(r"(?:(?:[a-h][1-8]|pass|p[as]|--)[ ,]*+){2,}+", re.I)
_TWO_MOVES = re.compile(r"[a-h][1-8].{0,40}?(?:[a-h][1-8]|p[as]|--)", re.I | re.S)
_SQUARES = re.compile(r"(?=[-.]{0,40}+[XO])[-.XO]{40}")
_LINES_OF_A_ROW = 20

_Row: TypeAlias = tuple[int, list[str] | ValueError]


@dataclass(frozen=True)
class _Layout:
    delimiter: str
    column: int
    names: list[str]
    header_line: int


def recognises(source: Source) -> bool:
    return _layout(source) is not None


def read(source: Source) -> Iterator[Entry]:
    layout = _layout(source)
    assert layout
    rows = _rows(source.lines(), layout.delimiter)
    return parse_each(_below_header(rows, layout), partial(_game, layout))


def _below_header(rows: Iterable[_Row], layout: _Layout) -> Iterator[_Row]:
    for line, row in rows:
        if line > layout.header_line and row != layout.names:
            yield line, row
        elif line < layout.header_line or not layout.names:
            pasted.leave_out(line, " ".join(row) if isinstance(row, list) else "")


def _game(layout: _Layout, cells: list[str]) -> Game:
    named = [*layout.names, *[""] * len(cells)]
    starts = [
        at for at, cell in enumerate(cells) if at != layout.column and _is_start(named[at], cell)
    ]
    if len(cells) <= layout.column or not (cells[layout.column] or starts):
        raise ValueError(f"it has no moves in column {layout.column + 1}")
    if layout.names and any(cells[len(layout.names) :]):
        raise ValueError("it has more cells than the header; quote a cell that holds a separator")
    moves = cells[layout.column]
    if starts and _comes_in(moves, cells[starts[0]]):
        starts = []
    game = transcript.parse(f"{cells[starts[0]]}\n{moves}" if starts else moves)
    game.headers |= headers.tidy(
        (player[1] if (player := _PLAYER_NAME.fullmatch(name)) else name, cell)
        for column, (name, cell) in enumerate(zip(layout.names, cells, strict=False))
        if column not in (layout.column, *starts[:1])
    )
    return game


def _is_start(name: str, cell: str) -> bool:
    """Even a damaged board is one, so that its moves are not played from the usual start."""
    if len(cell) < len("8/8/8/8/8/8/8/8") or _END_NAME.search(name):
        return False
    return bool(_SQUARES.search(cell[:400])) or read_line(cell).is_board


def _comes_in(moves: str, board: str) -> bool:
    """Whether a column that may hold the start holds a position of the usual game instead."""
    with suppress(ValueError):
        _, *later = transcript.parse(moves).boards()
        return any(each.to_text()[:64] == board[:64] for each in later)
    return False


def _layout(source: Source) -> _Layout | None:
    lines = list(enumerate(source.head_text.split("\n"), 1))
    layouts = (_layout_with(lines, each) for each in _DELIMITERS if each in source.head_text)
    found = max(filter(None, layouts), key=lambda each: len(each.names), default=None)
    return found or _layout_by_header(lines)


def _layout_by_header(lines: list[tuple[int, str]]) -> _Layout | None:
    """For a table whose rows do not show where the moves are, or that has no rows."""
    top = "".join(line for _, line in lines[:20]).lower()
    if not any(word in top for word in _MOVES_WORDS):
        return None
    for delimiter in _DELIMITERS:
        rows = [(n, row) for n, row in islice(_rows(lines, delimiter), 5) if isinstance(row, list)]
        for at, (line, names) in enumerate(rows):
            column = next((each for each in range(len(names)) if _is_named(names, each)), None)
            fits = all(len(cells) == len(names) > 1 for _, cells in rows[at + 1 : at + 2])
            is_first = not any(pasted.looks_like_moves(" ".join(row)) for _, row in rows[: at + 1])
            if column is not None and is_first and fits and (len(names) > 1 or len(rows) == 1):
                return _Layout(delimiter, column, names, line)
    return None


def _layout_with(lines: list[tuple[int, str]], delimiter: str) -> _Layout | None:
    """The first row with moves beside something else gives the column. The header is above it."""
    above: list[tuple[int, list[str]]] = []
    for line, cells in islice(_rows(lines, delimiter), 20):
        if isinstance(cells, ValueError):
            continue
        moves = [at for at, cell in enumerate(cells) if _holds_moves(cell)]
        if not moves:
            above.append((line, cells))
            continue
        named = [at for at in moves for _, row in above if _is_named(row, at)]
        column = max(named or moves, key=lambda at: len(cells[at]))
        wide = [(at, row) for at, row in above if len(row) >= len(cells) > 1]
        wide = [each for each in wide if not pasted.begins_with_move(each[1][column])]
        header = next((each for each in wide if _is_named(each[1], column)), None)
        others = [cell for cell in cells if cell and not pasted.begins_with_move(cell)]
        is_list = column == 0 and (delimiter != "," or any(map(pasted.begins_with_move, cells[1:])))
        if not header and (not others or (is_list and not wide) or len(moves) > 2):
            return None
        header_line, names = header or (wide or [(0, [])])[-1]
        titles = (at for at, row in above if len(row) <= column)
        return _Layout(delimiter, column, names, header_line or max(titles, default=0))
    return None


def _holds_moves(cell: str) -> bool:
    text = pasted.normal(cell)
    if not _TWO_MOVES.search(text) or not pasted.begins_with_move(text):
        return False
    return bool(_MOVES.fullmatch(pasted.bare_moves(text)))


def _is_named(row: list[str], column: int) -> bool:
    return column < len(row) and bool(_MOVES_NAME.fullmatch(row[column]))


def _rows(lines: Iterable[tuple[int, str]], delimiter: str) -> Iterator[_Row]:
    """Each row that is not blank. A quote that is left open spoils only its own line."""
    source = iter(lines)
    ahead: deque[tuple[int, str]] = deque()
    while True:
        ahead.extend(islice(source, _LINES_OF_A_ROW - len(ahead)))
        if not ahead:
            return
        number, line = ahead[0]
        texts = (f"{text.strip(' ')}\n" for _, text in ahead)
        reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, used = [cell.strip(" \t\n\xa0\x1a") for cell in next(reader)], reader.line_num
        except csv.Error as error:
            ahead.popleft()
            yield number, ValueError(f"it is not a row of CSV: {error}")
            continue
        for _ in range(used):
            ahead.popleft()
        if any(cells) and not line.lower().startswith(("# ", "sep=", "```")):
            yield number, cells
