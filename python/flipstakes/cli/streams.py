"""Keeps the standard streams usable when they are closed, full, not Unicode, or shared."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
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


@contextmanager
def prints_to_stderr() -> Iterator[TextIO]:
    """Standard output is for results, whatever a user's code prints, from C or a child process too.

    It yields a stream that still leads there.
    """
    results = sys.stdout
    results.flush()
    with ExitStack() as stack:
        saved = stack.enter_context(
            os.fdopen(os.dup(1), "w", encoding=results.encoding, errors=_LOOKALIKE)
        )
        stack.callback(os.dup2, saved.fileno(), 1)
        stack.callback(_flush_c_streams)
        stack.callback(results.flush)
        os.dup2(2, 1)
        with redirect_stdout(sys.stderr):
            yield saved if results is sys.__stdout__ else results


def _flush_c_streams() -> None:
    import ctypes

    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)
