"""Draws a board: as text for terminals, and as SVG for notebooks and print."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple
from unicodedata import east_asian_width

from flipstakes._core.othello import Board
from flipstakes._support.text import printable, shorten

_COLUMNS = "abcdefgh"
_CELL = 36
_MARGIN = 20
_CAPTION = 24
_BLACK, _WHITE = "#111", "#fafafa"


class _Style(NamedTuple):
    paper: str
    ink: str
    felt: str
    lines: str
    rim: str
    frame: str
    label: str
    dot: str | None
    """The colour of the legal moves, which a diagram in print does not give away."""


STYLES = {
    "color": _Style("none", "gray", "#2e7d4f", "#17432a", "none", "#ffd54a", "#fff", "#17432a"),
    "print": _Style("#fff", "#000", "#fff", "#000", "#000", "#000", "#000", None),
}


class Sight(NamedTuple):
    symbols: Sequence[str]
    """As in a board line."""
    dots: Collection[int]
    framed: Collection[int]
    labels: Mapping[int, str]


def as_text(board: Board) -> str:
    squares = board.to_text()
    rows = [f"{row + 1} {' '.join(squares[8 * row : 8 * row + 8])}" for row in range(8)]
    return "\n".join([f"  {' '.join(_COLUMNS)}", *rows, _status(board)])


def as_svg(board: Board, framed: Collection[int] = ()) -> str:
    return drawn(Sight(board.to_text()[:64], board.legal_moves(), framed, {}), _status(board))


def drawn(sight: Sight, title: str, has_caption: bool = False, style: str = "color") -> str:
    look = STYLES[style]
    width = _MARGIN + 8 * _CELL + 1
    height = width + (_CAPTION if has_caption else 0)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle"><title>{_text(title)}</title>'
        f'<rect width="{width}" height="{height}" fill="{look.paper}"/>'
    ]
    for index, column in enumerate(_COLUMNS):
        middle = _MARGIN + index * _CELL + _CELL // 2
        parts.append(f'<text x="{middle}" y="14" fill="{look.ink}">{column}</text>')
        parts.append(f'<text x="10" y="{middle + 4}" fill="{look.ink}">{index + 1}</text>')
    for square, symbol in enumerate(sight.symbols):
        label = sight.labels.get(square, "")
        parts += _square(
            look, square, symbol, square in sight.dots and not label, square in sight.framed, label
        )
    if has_caption:
        parts.append(_caption(look, title, height))
    return _Picture("".join(parts) + "</svg>")


def _square(
    look: _Style, square: int, symbol: str, has_dot: bool, is_framed: bool, label: str
) -> Iterator[str]:
    x, y = _MARGIN + square % 8 * _CELL, _MARGIN + square // 8 * _CELL
    centre = f'cx="{x + _CELL // 2}" cy="{y + _CELL // 2}"'
    yield (
        f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" '
        f'fill="{look.felt}" stroke="{look.lines}"/>'
    )
    if symbol != "-":
        fill = _BLACK if symbol == "X" else _WHITE
        yield f'<circle {centre} r="15" fill="{fill}" stroke="{look.rim}"/>'
    elif has_dot and look.dot:
        yield f'<circle {centre} r="4" fill="{look.dot}"/>'
    if is_framed:
        yield (
            f'<rect x="{x + 2}" y="{y + 2}" width="{_CELL - 4}" height="{_CELL - 4}" '
            f'fill="none" stroke="{look.frame}" stroke-width="2"/>'
        )
    if label:
        fill = {"X": _WHITE, "O": _BLACK, "-": look.label}[symbol]
        place = f'x="{x + _CELL // 2}" y="{y + _CELL // 2 + 4}"'
        yield f'<text {place} fill="{fill}">{_text(label)}</text>'


def _caption(look: _Style, text: str, height: int) -> str:
    """SVG does not wrap, so a long one is set smaller. Wide scripts take twice the room."""
    text = shorten(text, 100)
    ems = sum(1 if east_asian_width(each) in "WF" else 0.56 for each in text)
    place = f'x="{_MARGIN + 4 * _CELL}" y="{height - 7}"'
    size = min(13, 8 * _CELL / ems)
    return f'<text {place} font-size="{size:.1f}" fill="{look.ink}">{_text(text)}</text>'


def _text(text: str) -> str:
    return escape(printable(text))


class _Picture(str):
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return self


def _status(board: Board) -> str:
    black, white = board.discs()
    state = "Game over" if board.is_over() else f"{board.turn} to move"
    return f"{state}. Black (X) {black}, White (O) {white}"
