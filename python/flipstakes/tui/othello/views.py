"""Draws what stands beside the board: the players, the score graph, the moves and the review."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from flipstakes._session.othello.schema import GameState, Step
from flipstakes.othello import PASS, Board, Color
from flipstakes.tui.drawing import ACCENT, BAD, FAINT, QUIET, Lines, fit, pressing, spread, wrap
from flipstakes.tui.othello import wording
from flipstakes.tui.othello.board import disc

_GRAPH_COLOURS = ("#74a9ff", "#e9ecef")
_SCALES = (8, 16, 32, 64)
_AXIS_WIDTH = 9
_PAIR_WIDTH = 16


def players(board: Board, names: Mapping[Color, str], width: int, has_colour: bool) -> Lines:
    lines = []
    for color, count in zip(Color, board.discs(), strict=True):
        is_next = board.turn == color and not board.is_over()
        name = Text.assemble(
            ("> " if is_next else "  ", ACCENT),
            disc(color, has_colour),
            (f" {names[color]}", "bold" if is_next else ""),
            ("" if str(color) in names[color] else f"  {color}", QUIET),
        )
        lines.append(spread(name, Text(f" {count}", "bold"), min(width, 40)))
    return lines


def graph(leads: Sequence[float | None], length: int, at: int, width: int, height: int) -> Lines:
    """Bars up for Black's lead and down for White's, over `length` positions, with `at` marked."""
    half, columns = max((height - 1) // 2, 1), max(min(width - _AXIS_WIDTH, 2 * length), 1)
    peak = max((abs(lead) for lead in leads if lead is not None), default=0)
    scale = next((each for each in _SCALES if each >= peak), _SCALES[-1])
    # A column shows the latest of the positions that share it.
    indexes = [-(-(column + 1) * length // columns) - 1 for column in range(columns)]
    here = next((column for column, index in enumerate(indexes) if index >= at), columns - 1)
    indexes[here] = at
    shown = [(leads[index] or 0.0) if index < len(leads) else 0.0 for index in indexes]

    def bars(sign: int, row: int) -> Text:
        halves = (round(sign * lead / scale * half * 2 + 0.2) - 2 * row for lead in shown)
        blocks = " ▄█" if sign > 0 else " ▀█"
        label = f"{'Black' if sign > 0 else 'White'} {scale}" if row == half - 1 else ""
        line = "".join(blocks[min(max(each, 0), 2)] for each in halves)
        return Text.assemble((label.ljust(_AXIS_WIDTH), QUIET), (line, _GRAPH_COLOURS[sign < 0]))

    axis = Text.assemble(
        ("even".ljust(_AXIS_WIDTH), QUIET),
        ("─" * here, FAINT),
        ("┼", ACCENT),
        ("─" * (columns - here - 1), FAINT),
    )
    above = [bars(1, row) for row in reversed(range(half))]
    return [*above, axis, *(bars(-1, row) for row in range(half))]


def moves(line: Sequence[Step], width: int, height: int) -> Lines:
    """Black's and White's moves in pairs, down the columns. The oldest give way."""
    names = ["..."] * (line[0].board.turn == Color.WHITE) + [str(step.move) for step in line[1:]]
    number, pairs = 1, []
    for first in range(0, len(names), 2):
        pair = names[first : first + 2]
        pairs.append(Text.assemble((f"{number:>2} ", QUIET), *(f"{each:<5}" for each in pair)))
        number += sum(each not in ("...", str(PASS)) for each in pair)
    height = max(height, 1)
    pairs = pairs[-height * max((width + 3) // _PAIR_WIDTH, 1) :]
    return [Text("   ").join(fit(p, 13) for p in pairs[row::height]) for row in range(height)]


def review(state: GameState, width: int, height: int) -> Lines:
    """The totals and the worst moves. A click on one shows it."""
    lines = wrap(wording.losses(state), width)
    for each in wording.mistakes(state, max(height - len(lines), 0)):
        line = Text.assemble(
            (f"{each.number:>2} ", QUIET),
            f"{each.color!s} {each.move}",
            (f"{each.mark:<2}", BAD),
            f" lost {each.loss:4.{0 if each.exact else 1}f}, best {each.best}",
        )
        line.stylize(pressing(f"show {state.verdicts.index(each)}"))
        lines.append(line)
    return lines
