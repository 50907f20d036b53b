"""Turns an error into one line on standard error, and an exit status."""

import re
import sys
from contextlib import suppress

import typer

from flipstakes._support.text import printable

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

_MAX_MESSAGE = 1000


def _plain(message: str) -> str:
    """Without the phrases of Typer's validation library, which Typer offers only as text."""
    message = re.sub(r"Input should be a valid integer, .*", "it must be a whole number", message)
    message = re.sub(r"Input should be a valid number, .*", "it must be a number", message)
    return message.replace(": Value error, ", ": ")


def explain(error: Exception) -> tuple[str, int] | None:
    """The message and exit status for an error that is no bug of ours."""
    match error:
        case typer.TyperException():
            return _plain(error.format_message()), BAD_INPUT
        case ValueError():
            return str(error), BAD_INPUT
        case OSError():
            place = f"{error.filename}: " if error.filename else ""
            wrong_path = FileNotFoundError | IsADirectoryError | NotADirectoryError
            status = BAD_INPUT if isinstance(error, wrong_path) else FAILED
            return f"{place}{error.strerror or error}", status
        case MemoryError():
            return str(error) or "out of memory", FAILED
        case RuntimeError() | ImportError():
            return str(error), FAILED
    return None


def tell(kind: str, message: str) -> None:
    """A message that quotes a huge input keeps its two ends, which hold the place and the cause."""
    if len(message) > _MAX_MESSAGE:
        message = f"{message[: _MAX_MESSAGE // 2]} ... {message[-_MAX_MESSAGE // 2 :]}"
    with suppress(OSError):
        print(f"{kind}: {printable(message)}", file=sys.stderr)
