"""What plain play needs in both games: a typed line in, sentences out."""

import io
import os
import sys

from flipstakes._support.text import printable

_MAX_LINE = 10_000


def has_terminal() -> bool:
    """Whether a full-screen app can run."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(each and each.isatty() for each in streams) and os.environ.get("TERM") != "dumb"


def say(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        for line in paragraph.split("\n"):
            print(printable(line))


def ask(question: str) -> str:
    """The next line, without its margins. Raises `EOFError` when the input ends."""
    is_typed = bool(sys.stdin and sys.stdin.isatty())
    print(printable(question), end=" " if is_typed else "\n", flush=True)
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
        sys.stdin.reconfigure(errors="replace")
    if not (line := sys.stdin.readline(_MAX_LINE + 1) if sys.stdin else ""):
        raise EOFError
    if len(line) > _MAX_LINE:
        raise RuntimeError(f"a line of input is longer than {_MAX_LINE:,} characters")
    return line.removeprefix("\ufeff").strip()
