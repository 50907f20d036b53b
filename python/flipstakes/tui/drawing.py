"""Lines of styled text: the palette, buttons, and ways to lay them out.

Colour only ever repeats what a character says too, so nothing is lost with `NO_COLOR`.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TypeAlias

from rich.console import Console
from rich.style import Style
from rich.text import Text

Lines: TypeAlias = list[Text]

ACCENT = "bold #ffd166"
GOOD = "#7ee2a8"
BAD = "bold #ff8f85"
QUIET = "#9aa4b2"
FAINT = "#566070"

_CONSOLE = Console()


def pressing(key: str) -> Style:
    """Text in this style is a button: a click on it is the same as the key."""
    return Style(meta={"press": key})


def heading(title: str | Text, width: int) -> Text:
    line = Text.assemble(title, " ")
    line.stylize("bold")
    return fit(line.append("─" * (width - line.cell_len), FAINT), width, cut="")


def fit(text: Text | str, width: int, cut: str = "…") -> Text:
    """Exactly `width` cells."""
    line = Text.assemble(text)
    line.truncate(max(width, 1), overflow="ellipsis" if cut else "crop", pad=True)
    return line


def spread(left: Text, right: Text, width: int) -> Text:
    """One at each end of a line. The left gives way."""
    return fit(left, width - right.cell_len) + right


def wrap(text: Text | str, width: int) -> Lines:
    return list(Text.assemble(text).wrap(_CONSOLE, max(width, 8)))


def flow(items: Iterable[Text], width: int, gap: int = 2) -> Lines:
    """As many on each line as fit."""
    lines: Lines = []
    for item in items:
        if lines and lines[-1].cell_len + gap + item.cell_len <= width:
            lines[-1].append(" " * gap).append_text(item)
        else:
            lines.append(Text.assemble(item))
    return lines


def beside(blocks: Sequence[Lines], width: int, gap: int = 2) -> Lines:
    """Blocks of one width, side by side."""
    rows = zip_longest(*blocks, fillvalue=Text())
    return [Text(" " * gap).join(fit(line, width) for line in row) for row in rows]


def prose(text: str, width: int) -> Lines:
    """Paragraphs, one a line. Words before a tab stand out in the margin."""
    paragraphs = [line.rpartition("\t") for line in text.split("\n")]
    margin = max(len(label) for label, _, _ in paragraphs) + 2
    lines: Lines = []
    for label, tab, words in paragraphs:
        indent = margin if tab else 0
        for index, line in enumerate(wrap(words, min(width, 100) - indent)):
            lines.append(Text.assemble((("" if index else label).ljust(indent), ACCENT), line))
    return lines
