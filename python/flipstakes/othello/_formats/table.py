"""CSV with a column of moves. Its other columns become headers."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from flipstakes.othello._formats import headers, pasted, transcript
from flipstakes.othello._formats.entries import Entry, parse_each
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game

_DELIMITERS = ",;\t|"
_MOVES_NAME = re.compile(r"(?:game|move)?[ _-]?(?:moves|transcript|record|list|kifu|棋譜)", re.I)
_PLAYER_NAME = re.compile(r"(?:player[ _]?)?(black|white)(?:[ _]?(?:player|name))*+", re.I)
_MOVES = re.compile(r"(?:(?:[a-h][1-8]|pass|p[as]|--)[ ,]*+){2,}+", re.I)
_LINES_OF_A_ROW = 20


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
    games = ((line, row) for line, row in rows if line > layout.header_line and row != layout.names)
    return parse_each(games, partial(_game, layout))


def _game(layout: _Layout, cells: list[str]) -> Game:
    if len(cells) <= layout.column or not cells[layout.column]:
        raise ValueError(f"it has no moves in column {layout.column + 1}")
    if layout.names and any(cells[len(layout.names) :]):
        raise ValueError("it has more cells than the header; quote a cell that holds a separator")
    game = transcript.parse(cells[layout.column])
    game.headers |= headers.tidy(
        (player[1] if (player := _PLAYER_NAME.fullmatch(name)) else name, cell)
        for column, (name, cell) in enumerate(zip(layout.names, cells, strict=False))
        if column != layout.column
    )
    return game


def _layout(source: Source) -> _Layout | None:
    lines = list(enumerate(source.head_text.split("\n"), 1))
    layouts = (_layout_with(lines, each) for each in _DELIMITERS if each in source.head_text)
    return max(filter(None, layouts), key=lambda each: len(each.names), default=None)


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
    bare = pasted.bare_moves(pasted.normal(cell))
    return pasted.begins_with_move(cell) and bool(_MOVES.fullmatch(bare))


def _is_named(row: list[str], column: int) -> bool:
    return column < len(row) and bool(_MOVES_NAME.fullmatch(row[column]))


def _rows(
    lines: Iterable[tuple[int, str]], delimiter: str
) -> Iterator[tuple[int, list[str] | ValueError]]:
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
