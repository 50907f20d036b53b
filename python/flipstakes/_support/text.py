"""Keeps users' text from acting as anything but text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import filterfalse

# Control characters, line separators, bidirectional overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROLS = dict.fromkeys([*range(32), 127]) | {9: " "}
# Letters that Unicode does not take apart, as a keyboard without them spells them.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe"} | {"\u0131": "i"}
)


def printable(text: str) -> str:
    """One line that cannot drive a terminal: control characters become their escapes."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def without_controls(line: str) -> str:
    """As GTP reads a line: a tab is a space, and other control characters are dropped."""
    return line.translate(_CONTROLS)


def folded(text: str) -> str:
    """Without case or accents, for searching."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return "".join(filterfalse(unicodedata.combining, letters))


def shorten(text: str, limit: int = 60) -> str:
    """At most `limit` characters, for quoting input in a message."""
    return text if len(text) <= limit else text[: limit - 3] + "..."


def csv_cell(text: str) -> str:
    """A text cell that a spreadsheet will not run as a formula."""
    is_formula = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + text if is_formula else text


def counted(count: int, noun: str) -> str:
    """`1 game`, `1,000 games`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def dollars(amount: float, signed: bool = False) -> str:
    """`$4.20` or `-$0.50`, to the dime; whole dollars have no cents."""
    rounded = round(amount, 1)
    sign = "-" if rounded < 0 else "+" * signed
    return f"{sign}${abs(rounded):.2f}".removesuffix(".00")


def table(rows: Iterable[Sequence[object]], align: str = "<") -> str:
    """Aligned columns. `align` has a `<` or `>` for each of the first; the rest align right."""
    from rich.cells import cell_len

    texts = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    lines = []
    for row in texts:
        cells = []
        for cell, width, side in zip(row, widths, align.ljust(len(row), ">"), strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if side == "<" else padding + cell)
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def html_table(rows: Iterable[Sequence[object]], caption: str = "") -> str:
    """A table for a notebook. The first row is its header."""
    from html import escape

    def row(tag: str, cells: Sequence[object]) -> str:
        texts = (escape(printable(str(cell))) for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

    header, *body = rows
    title = f"<caption>{escape(printable(caption))}</caption>" if caption else ""
    cells = "".join(row("td", each) for each in body)
    return f"<table>{title}<thead>{row('th', header)}</thead><tbody>{cells}</tbody></table>"
