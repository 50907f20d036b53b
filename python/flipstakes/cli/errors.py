"""Turns an error into one line on standard error, and an exit status."""

import sys
from contextlib import suppress
from pathlib import Path

import typer

from flipstakes._support.text import printable

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

_MAX_MESSAGE = 1000
_EXPECTED = {"int_parsing": "it must be a whole number", "float_parsing": "it must be a number"}


def _usage_message(error: typer.TyperException) -> str:
    """Typer checks values with pydantic, whose own phrases are written for programmers."""
    if isinstance(error, typer.BadParameter) and (
        problems := getattr(error.__cause__, "errors", None)
    ):
        first = problems()[0]
        if own := _EXPECTED.get(first["type"]) or first.get("ctx", {}).get("error"):
            error.message = str(own)
    return error.format_message()


def explain(error: Exception) -> tuple[str, int] | None:
    """The message and exit status for an error that is no bug of ours."""
    match error:
        case typer.TyperException():
            return _usage_message(error), BAD_INPUT
        case Exception() if hasattr(error, "_is_from_evaluation"):
            import traceback

            last = traceback.extract_tb(error.__traceback__)[-1]
            is_users = Path(__file__).parents[1] not in Path(last.filename).parents
            place = f" ({Path(last.filename).name}, line {last.lineno})" * is_users
            return f"the evaluation raised {type(error).__name__}: {error}{place}", BAD_INPUT
        case ValueError():
            return str(error), BAD_INPUT
        case PermissionError() if sys.platform == "win32" and Path(error.filename or "?").is_dir():
            return f"{error.filename}: Is a directory", BAD_INPUT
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
