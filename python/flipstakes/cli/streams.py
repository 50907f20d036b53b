"""Keeps the standard streams usable when they are closed, full, or not Unicode."""

import codecs
import io
import os
import sys
from typing import TextIO

_LOOKALIKE = "flipstakes-lookalike"
_ASCII = {"±": "+-", "≥": ">=", "≤": "<=", "█": "#", "▓": "=", "░": "-", "…": "...", "½": "1/2"}


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_ASCII.get(character, "?") for character in lacking), error.end


codecs.register_error(_LOOKALIKE, _lookalike)


def prepare() -> None:
    """A stream that was closed before the start, which Python leaves as None, becomes empty."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_LOOKALIKE)


def settle(stream: TextIO) -> None:
    """Drops what cannot be written. Python flushes again at exit, which must not fail aloud."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
