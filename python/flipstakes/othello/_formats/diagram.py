"""Boards drawn in text: eight rows, with or without coordinates and a frame."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product

from flipstakes._core.othello import Board
from flipstakes._support.files import error_context
from flipstakes.othello._formats import boards, pasted
from flipstakes.othello._formats.entries import MAX_GAME, TOO_LONG, Entry, parse_each, refuse_size
from flipstakes.othello._formats.lines import read_line
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game

_BLACK, _WHITE, _EMPTY = "XxBb#@●⚫■⬛*", "OoWw○◯⚪⬜", "-._+·・□?!×◦∘🟩"  # noqa: RUF001
_SYMBOL = f"[{re.escape(_BLACK + _WHITE + _EMPTY)}]"
_BARS = "|│║┃"
# Frames, and the brackets that mark the last move.
_NO_FRAME = str.maketrans(dict.fromkeys(_BARS + "\t()[]<>", " ") | {"\ufe0f": ""})
_ROW = re.compile(
    rf" *+([1-8]?):? *+((?: *+{_SYMBOL}){{8}})"
    rf"(?: *+[1-8](?!\d).*| {{2,}}+(?!(?: |{_SYMBOL}){{6}}).*| *+)"
)
_COLUMNS = re.compile(r"[\s|]*+a[\s|]*+b[\s|]*+c[\s|]*+d(?:[\s|]*+[e-p])*+[\s|]*+", re.I)
_FRAMED_ROW = re.compile(
    rf"[\s{_BARS}]*?([1-8]?) *+((?:[{_BARS}] *+{_SYMBOL}? *+){{8}})[{_BARS}].*"
)


@dataclass
class _Diagram:
    rows: list[tuple[str, str]] = field(default_factory=list)
    """Each row's number, if it has one, and its eight symbols."""
    turn: str | None = None
    moves: str = ""


def recognises(source: Source) -> bool:
    lines = [line for line in pasted.normal(source.head_text).split("\n") if line.strip()]
    rows = sum(bool(_row(line, [])) for line in lines)
    return rows >= 8 or any(map(_COLUMNS.fullmatch, lines))


def read(source: Source) -> Iterator[Entry]:
    return parse_each(_diagrams(source.lines()), _game)


def _diagrams(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, _Diagram]]:
    """A side to move belongs to the diagram above it, unless that one has its own."""
    diagram, first = _Diagram(), 1
    columns: list[int] = []
    for number, raw in lines:
        line = pasted.normal(raw).rstrip()
        row, turn = _row(line, columns), boards.side_in(line.strip())
        if len(diagram.rows) == 8 and (row or (turn and diagram.turn)):
            yield first, diagram
            diagram = _Diagram()
        if row:
            first = first if diagram.rows else number
            diagram.rows.append(row)
            columns = columns if len(diagram.rows) < 8 else []
        elif _COLUMNS.fullmatch(line):
            columns = [at for at, letter in enumerate(line) if letter.isalpha()]
            if len(columns) != 8:
                with error_context(f"line {number}"):
                    refuse_size(len(columns))
        elif moves := _moves_in(line):
            if len(diagram.rows) < 8:
                raise ValueError(f"line {number}: give moves or a diagram, not one and the other")
            diagram.moves += f" {moves}"
            if len(diagram.moves) > MAX_GAME:
                raise ValueError(f"the game at line {first}: {TOO_LONG}")
        elif len(diagram.rows) in (0, 8):  # a bad row among the others is an error below
            pasted.leave_out(number, line)
        diagram.turn = turn or diagram.turn
    if diagram.rows or first == 1:
        yield first, diagram


def _row(line: str, columns: list[int]) -> tuple[str, str] | None:
    """Empty squares may be blank, if a frame or the places of the column letters show them."""
    if found := _ROW.fullmatch(line.translate(_NO_FRAME).strip()):
        return found[1], found[2].replace(" ", "")
    if found := _FRAMED_ROW.fullmatch(line[:200]):
        return found[1], "".join(
            cell.strip() or "-" for cell in re.split(f"[{_BARS}]", found[2])[1:]
        )
    if not columns:
        return None
    line = line.translate(_NO_FRAME).ljust(columns[-1] + 2)
    label, squares = line[: columns[0]].strip(), "".join(line[at] for at in columns)
    is_aligned = squares.replace(" ", "") == line[columns[0] : columns[-1] + 2].replace(" ", "")
    # Blanks stand for all the empty squares or for none, so a row that lost a dot is not taken.
    is_drawn = re.fullmatch(f"[ {re.escape(_BLACK + _WHITE)}+?·]{{8}}", squares)
    if re.fullmatch("[1-8]", label) and is_aligned and is_drawn:
        return label, squares.replace(" ", "-")
    return None


def _moves_in(line: str) -> str:
    """Moves to play from the diagram. A label such as `Last move` means something else."""
    if pasted.begins_with_move(line) and not re.match(r"\s*+[1-8]\s++\W", line):
        return pasted.bare_moves(line)
    found = read_line(line)
    return found.text if found.is_sequel and not found.is_board else ""


def _game(diagram: _Diagram) -> Game:
    if len(diagram.rows) != 8:
        raise ValueError(f"the diagram has {len(diagram.rows)} rows of eight squares, and needs 8")
    labels = "".join(label for label, _ in diagram.rows)
    if labels not in ("", "12345678", "87654321"):
        raise ValueError(f"the diagram's rows are numbered {', '.join(labels)}")
    symbols = "".join(row for _, row in sorted(diagram.rows, key=lambda row: row[0]))
    return Game(diagram.moves, _board(symbols, diagram.turn))


def _board(symbols: str, turn: str | None) -> Board:
    """A symbol means what the others leave for it, and the rules tell a hint from a disc."""
    used = set(symbols)
    meanings = dict.fromkeys(_BLACK, "X") | dict.fromkeys(_WHITE, "O") | dict.fromkeys(_EMPTY, "-")
    if not used & set(_WHITE) and ("■" in used or len(used & set(_EMPTY)) > 1):
        meanings["□"] = "O"
    # Of two symbols for one colour, the lesser may mark the legal moves.
    lesser = [each for each in "*xobw#@" if each in used]
    doubles = [one for one in lesser if sum(meanings[other] == meanings[one] for other in used) > 1]
    for hint, side in product(doubles, turn or "XO"):
        board = Board.from_text(symbols.translate(str.maketrans(meanings | {hint: "-"})) + side)
        marked = {at for at, symbol in enumerate(symbols) if symbol == hint}
        legal = set(board.legal_moves())
        if marked == legal or (hint == "*" and turn and marked < legal):
            return board
    if "*" in doubles and symbols.count("*") > 1:
        raise ValueError("the diagram's stars are neither its black discs nor the legal moves")
    squares = symbols.translate(str.maketrans(meanings))
    return Board.from_text(squares + turn) if turn else boards.with_likely_side(squares, "diagram")
