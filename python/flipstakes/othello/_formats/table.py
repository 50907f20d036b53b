"""Tables with a column of moves or of boards: CSV, Markdown, and columns parted by spaces.

This finds the separator and the header. `records.py` makes a game of each row.
"""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, zip_longest
from typing import TypeAlias

from flipstakes.othello._formats import dates, fields, pasted, records
from flipstakes.othello._formats.entries import Entry, parse_each
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game

_DELIMITERS = ",;\t|"
_BOARD = re.compile(
    r"(?:[-.*_XOBW012]{8}/?){8}(?: ?[*XOBW])?|(?:[1-8p]{1,8}/){7}[1-8p]{1,8}.*", re.I
)
_MAY_HAVE_BOARD = re.compile(r"[-.*_XOBW012/]{64}|(?:[1-8p]{1,8}/){7}", re.I)
_ANSWER = re.compile(r"(?:\d\d?|[a-h][1-8]) [+-]?\d\d?", re.I)
_MARKDOWN_RULE = re.compile(r"\|?(?:\s*+:?-++:?\s*+\|)++(?:\s*+:?-++:?)?")
_MARKDOWN_STYLE = re.compile(r"(`|\*\*)([^*].*)\1")
_LINES_OF_A_ROW = 20

_Row: TypeAlias = tuple[int, list[str] | ValueError]


@dataclass(frozen=True)
class _Layout:
    delimiter: str
    column: int | None
    """That of the moves. A table of boards has none."""
    names: list[str]
    header_line: int


def recognises(source: Source) -> bool:
    return _layout(source) is not None


def read(source: Source) -> Iterator[Entry]:
    layout = _layout(source)
    assert layout
    rows = _rows(source.lines(), layout.delimiter)
    return dates.settled(parse_each(_below_header(rows, layout), partial(_game, layout)))


def _below_header(rows: Iterable[_Row], layout: _Layout) -> Iterator[_Row]:
    for line, row in rows:
        if line > layout.header_line and row != layout.names:
            yield line, row
        elif line < layout.header_line or not layout.names:
            pasted.leave_out(line, " ".join(row) if isinstance(row, list) else "")


def _game(layout: _Layout, cells: list[str]) -> Game:
    if layout.column is not None and len(cells) <= layout.column:
        raise ValueError(f"it has no moves in column {layout.column + 1}")
    if layout.names and any(cells[len(layout.names) :]):
        raise ValueError("it has more cells than the header; quote a cell that holds a separator")
    return records.game_of(list(zip_longest(layout.names, cells, fillvalue="")), layout.column)


def _layout(source: Source) -> _Layout | None:
    lines = list(enumerate(source.head_text.split("\n"), 1))
    delimiters = [each for each in _DELIMITERS if each in source.head_text]
    layouts = [_layout_with(lines, each) for each in delimiters]
    if _MAY_HAVE_BOARD.search(source.head_text):
        layouts += [_layout_of_boards(lines, each) for each in (*delimiters, " ")]
    found = max(filter(None, layouts), key=lambda each: len(each.names), default=None)
    return found or _layout_by_header(lines)


def _layout_by_header(lines: list[tuple[int, str]]) -> _Layout | None:
    """For a table whose rows do not show where the moves are, or that has no rows."""
    top = "".join(line for _, line in lines[:20]).lower()
    if not any(word in top for word in records.MOVES_WORDS):
        return None
    for delimiter in f"{_DELIMITERS} ":
        rows = [(n, row) for n, row in islice(_rows(lines, delimiter), 5) if isinstance(row, list)]
        for at, (line, names) in enumerate(rows):
            column = next((each for each in range(len(names)) if _is_named(names, each)), None)
            fits = all(len(cells) == len(names) > 1 for _, cells in rows[at + 1 : at + 2])
            if delimiter == " ":  # a title has spaces too
                fits &= sum(map(_is_known, names)) > 1 and not any(":" in each for each in names)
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
        moves = [at for at, cell in enumerate(cells) if records.holds_moves(cell)]
        if not moves:
            above.append((line, cells))
            continue
        named = [at for at in moves for _, row in above if _is_named(row, at)]
        column = max(named or moves, key=lambda at: len(cells[at]))
        wide = [(at, row) for at, row in above if len(row) >= _width(cells) and len(cells) > 1]
        wide = [each for each in wide if not pasted.begins_with_move(each[1][column])]
        header = next((each for each in wide if _is_named(each[1], column)), None)
        others = [cell for cell in cells if cell and not pasted.begins_with_move(cell)]
        is_list = column == 0 and (delimiter != "," or any(map(pasted.begins_with_move, cells[1:])))
        if not header and (not others or (is_list and not wide) or len(moves) > 2):
            return None
        header_line, names = header or (wide or [(0, [])])[-1]
        titles = (at for at, row in above if len(row) <= column)
        is_answer = column < len(names) and records.role_of(names[column]) == "best"
        header_line = header_line or max(titles, default=0)
        return _Layout(delimiter, None if is_answer else column, names, header_line)
    return None


def _layout_of_boards(lines: list[tuple[int, str]], delimiter: str) -> _Layout | None:
    """The first row with a board decides. Board lines and OBF's are no table, unless headed."""
    above: list[tuple[int, list[str]]] = []
    for line, cells in islice(_rows(lines, delimiter), 20):
        if isinstance(cells, ValueError):
            continue
        column = next((at for at, cell in enumerate(cells) if _BOARD.fullmatch(cell)), None)
        if column is None:
            above.append((line, cells))
            continue
        for header_line, names in above:
            if len(names) >= _width(cells) > 1 and records.role_of(names[column]) == "board":
                moves = next((at for at in range(len(names)) if _is_named(names, at)), None)
                return _Layout(delimiter, moves, names, header_line)
        has_answer = bool(_ANSWER.fullmatch(" ".join(cells[: _width(cells)][-2:])))
        if not has_answer and (not column or delimiter == " "):
            return None
        if above and len(above[-1][1]) >= _width(cells) and delimiter != " ":
            return _Layout(delimiter, None, above[-1][1], above[-1][0])
        return _Layout(delimiter, None, [], above[-1][0] if above else 0)
    return None


def _width(cells: list[str]) -> int:
    """Without the empty cells at its end."""
    return max((at for at, cell in enumerate(cells, 1) if cell), default=0)


def _is_named(row: list[str], column: int) -> bool:
    return column < len(row) and records.role_of(row[column]) == "moves"


def _is_known(name: str) -> bool:
    return bool(records.role_of(name) or fields.header_name(name))


def _rows(lines: Iterable[tuple[int, str]], delimiter: str) -> Iterator[_Row]:
    """Each row that is not blank. A quote that is left open spoils only its own line."""
    source = iter(lines)
    ahead: deque[tuple[int, str]] = deque()
    while True:
        ahead.extend(islice(source, _LINES_OF_A_ROW - len(ahead)))
        if not ahead:
            return
        number, line = ahead[0]
        if delimiter == " " or (delimiter == "|" and line.lstrip().startswith("|")):
            cells, used = _unquoted_cells(line.strip(), delimiter), 1
        else:
            texts = (f"{text.strip(' ')}\n" for _, text in ahead)
            reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells = [cell.strip(" \t\n\xa0\x1a") for cell in next(reader)]
                used = reader.line_num
            except csv.Error as error:
                ahead.popleft()
                yield number, ValueError(f"it is not a row of CSV: {error}")
                continue
        for _ in range(used):
            ahead.popleft()
        if line.startswith("# "):  # a comment, unless it is the header
            cells = cells[1:] if delimiter == " " else [cells[0][1:].strip(), *cells[1:]]
            roles = set(map(records.role_of, cells))
            if sum(map(_is_known, cells)) < 2 or not roles & {"board", "moves"}:
                continue
        is_rule = delimiter == "|" and _MARKDOWN_RULE.fullmatch(line.strip())
        if any(cells) and not is_rule and not line.lower().startswith(("sep=", "```")):
            yield number, cells


def _unquoted_cells(line: str, delimiter: str) -> list[str]:
    """Of columns parted by spaces, or of a row in Markdown."""
    if delimiter == " ":
        return line.split()
    cells = (cell.strip() for cell in re.split(r"(?<!\\)\|", line.removesuffix("|"))[1:])
    plain = (styled[2] if (styled := _MARKDOWN_STYLE.fullmatch(cell)) else cell for cell in cells)
    return [cell.replace("\\|", "|") for cell in plain]
