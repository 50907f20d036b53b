"""Draws the board, at the largest size that fits."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.text import Text

from flipstakes.othello import Board, Color, Move
from flipstakes.tui.drawing import QUIET, Lines, pressing
from flipstakes.tui.othello.wording import LETTERS

_FELT, _LINES, _FLIPPED, _POINTED = "#23794b", "#14532f", "#2f9160", "#b8902c"
_MARKS = "#ffe08a"
_DISCS = {Color.BLACK: "#000000", Color.WHITE: "#ffffff"}


class Size(NamedTuple):
    """Of a square, inside the lines. `disc` leaves a column free on each side for marks."""

    width: int
    disc: tuple[str, ...]

    @property
    def board(self) -> tuple[int, int]:
        return 8 * (self.width + 1) + 3, 8 * (len(self.disc) + 1) + 2


SIZES = (Size(9, ("▗▟███▙▖", "▐█████▌", "▝▜███▛▘")), Size(6, ("▟██▙", "▜██▛")), Size(3, ("●",)))


def size_for(width: int, height: int) -> Size:
    fitting = (size for size in SIZES if size.board[0] <= width and size.board[1] <= height)
    return next(fitting, SIZES[-1])


@dataclass
class Marks:
    last: Move | None = None
    flipped: Collection[Move] = ()
    labels: Mapping[Move, str] = field(default_factory=dict)
    """Up to three characters on an empty square."""
    cursor: Move | None = None


def disc(color: Color, has_colour: bool) -> Text:
    """For use within a line of text."""
    return Text(" ● ", f"{_DISCS[color]} on {_FELT}") if has_colour else Text(LETTERS[color])


def draw(board: Board, marks: Marks, size: Size, has_colour: bool) -> Lines:
    lined = f"{_LINES} on {_FELT}"

    def rule(left: str, middle: str, right: str) -> Text:
        return Text.assemble("  ", (left + middle.join(["─" * size.width] * 8) + right, lined))

    lines = [Text("   " + " ".join(each.center(size.width) for each in "abcdefgh"), QUIET)]
    for row in range(8):
        lines.append(rule(*("├┼┤" if row else "┌┬┐")))
        squares = [_square(board, Move(8 * row + n), marks, size, has_colour) for n in range(8)]
        for level, parts in enumerate(zip(*squares, strict=True)):
            label = f"{row + 1} " if level == (len(size.disc) - 1) // 2 else "  "
            bar = Text("│", lined)
            lines.append(Text.assemble((label, QUIET), *(x for p in parts for x in (bar, p)), bar))
    return [*lines, rule("└", "┴", "┘")]


def _square(board: Board, square: Move, marks: Marks, size: Size, has_colour: bool) -> Lines:
    color = board[square]
    sides = "[]" if square == marks.last else "()" if square in marks.flipped else "  "
    ground = _FELT if sides == "  " else _FLIPPED
    look = f"bold {_MARKS} on {ground}"
    if square == marks.cursor:
        look = f"bold #ffffff on {_POINTED}" if has_colour else "bold reverse"
    lines = []
    for level, shape in enumerate(size.disc):
        is_middle = level == (len(size.disc) - 1) // 2
        if color is None:
            label = marks.labels.get(square, "") if is_middle else ""
            line = Text(label.center(size.width), look)
        else:
            if not has_colour:
                shape = "".join(" " if each == " " else LETTERS[color] for each in shape)
            left, right = (sides[0], sides[1]) if is_middle else (" ", " ")
            line = Text.assemble(left, (shape, _DISCS[color]), right, style=look)
        line.stylize(pressing(f"square {square}"))
        lines.append(line)
    return lines
