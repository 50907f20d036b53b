"""A board as a picture: text for terminals, SVG for notebooks."""

from collections.abc import Iterable, Mapping
from html import escape
from math import isnan
from typing import Any, SupportsIndex

from flipstakes._core.othello import Board, SearchResult, parse_moves
from flipstakes._support.arguments import instance, instances, real_number, wrong_type
from flipstakes._support.text import printable
from flipstakes.othello._vocabulary import PASS, Move

_COLUMNS = "abcdefgh"
_CELL = 36
_MARGIN = 20


def as_text(board: Board) -> str:
    squares = board.to_text()
    rows = [f"{row + 1} {' '.join(squares[8 * row : 8 * row + 8])}" for row in range(8)]
    return "\n".join([f"  {' '.join(_COLUMNS)}", *rows, _status(board)])


def svg(
    board: Board,
    *,
    marks: Iterable[SupportsIndex | str] | Mapping[Any, str] = (),
    scores: Iterable[SearchResult] | Mapping[Any, float] = (),
) -> str:
    """A picture of the board. It is text, and a notebook shows it as the picture.

    `marks` are squares to frame, or a mapping from squares to short labels. `scores` are written
    on their squares: the results of `analyze`, or a mapping from moves to numbers.
    """
    instance("board", board, Board)
    framed, labels = _marked(marks)
    labels = _scored(scores) | labels
    size = _MARGIN + 8 * _CELL
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" role="img" '
        f'viewBox="0 0 {size} {size}" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle"><title>{_status(board)}</title>'
    ]
    for index, column in enumerate(_COLUMNS):
        middle = _MARGIN + index * _CELL + _CELL // 2
        parts.append(f'<text x="{middle}" y="14" fill="gray">{column}</text>')
        parts.append(f'<text x="10" y="{middle + 4}" fill="gray">{index + 1}</text>')
    moves = board.legal_moves()
    for square, symbol in enumerate(board.to_text()[:64]):
        x, y = _MARGIN + square % 8 * _CELL, _MARGIN + square // 8 * _CELL
        parts.append(
            f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" '
            'fill="#2e7d4f" stroke="#17432a"/>'
        )
        if symbol != "-" or (square in moves and square not in labels):
            radius, fill = {"X": (15, "#111"), "O": (15, "#fafafa"), "-": (4, "#17432a")}[symbol]
            centre = f'cx="{x + _CELL // 2}" cy="{y + _CELL // 2}"'
            parts.append(f'<circle {centre} r="{radius}" fill="{fill}"/>')
        if square in framed:
            parts.append(
                f'<rect x="{x + 2}" y="{y + 2}" width="{_CELL - 4}" height="{_CELL - 4}" '
                'fill="none" stroke="#ffd54a" stroke-width="2"/>'
            )
        if label := labels.get(square):
            place = f'x="{x + _CELL // 2}" y="{y + _CELL // 2 + 4}"'
            fill = "#111" if symbol == "O" else "#fff"
            parts.append(f'<text {place} fill="{fill}">{escape(printable(label))}</text>')
    return _Picture("".join(parts) + "</svg>")


class _Picture(str):
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return self


def _marked(marks: Iterable[Any]) -> tuple[set[int], dict[int, str]]:
    if isinstance(marks, Mapping):
        labels: dict[int, str] = {Move(square): str(text) for square, text in marks.items()}
        return set(labels), labels
    if not isinstance(marks, Iterable):
        raise wrong_type("marks", "squares, or a mapping from squares to labels", marks)
    return set(parse_moves(marks) if isinstance(marks, str) else map(Move, marks)), {}


def _scored(scores: Iterable[Any]) -> dict[int, str]:
    if not isinstance(scores, Mapping):
        results = instances("scores", scores, SearchResult)
        scores = {each.move or PASS: each.score for each in results if not isnan(each.score)}
    numbers = {Move(move): real_number("scores", n, -999, 999) for move, n in scores.items()}
    return {move: f"{number:+z.{1 if number % 1 else 0}f}" for move, number in numbers.items()}


def _status(board: Board) -> str:
    black, white = board.discs()
    state = "Game over" if board.is_over() else f"{board.turn} to move"
    return f"{state}. Black (X) {black}, White (O) {white}"
