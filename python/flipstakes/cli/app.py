"""Builds the Typer application from the table, runs it, and turns errors into exit codes."""

import importlib
import inspect
import io
import os
import re
import sys
import warnings
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer

from flipstakes import __version__
from flipstakes._support.text import printable
from flipstakes.cli.table import COMMANDS, GROUPS

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

_SETTINGS: dict[str, Any] = {
    "rich_markup_mode": None,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
}
# No option has three dashes or so long a name, and none is a number.
_DASHED_VALUE = re.compile(r"---|-[^=]{24}|-\d+$")
_SQUARES_THEN_SIDE = re.compile(r"[-.*XOBW]{64} [*XOBW];?", re.IGNORECASE)


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if not arguments or " ".join(arguments) in GROUPS:
        arguments = [*arguments, "--help"]
    try:
        with warnings.catch_warnings(action="default", category=UserWarning):
            warnings.showwarning = lambda message, *_, **__: _tell("warning", str(message))
            status = _application(arguments)(
                _protect_values(arguments), prog_name="flipstakes", standalone_mode=False
            )
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has left. Python flushes again at exit, which must not fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except Exception as error:
        if not (explained := _explain(error)) or os.environ.get("FLIPSTAKES_TRACEBACK"):
            raise
        message, status = explained
        _tell("error", message)
    return status or 0


def _explain(error: Exception) -> tuple[str, int] | None:
    """The message and exit status for an error that is no bug of ours."""
    match error:
        case typer.TyperException():
            return error.format_message(), BAD_INPUT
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


def _tell(kind: str, message: str) -> None:
    print(f"{kind}: {printable(message)}", file=sys.stderr)


def _protect_values(arguments: Sequence[str]) -> list[str]:
    """Lets board lines and negative numbers through: behind a space, they are not options."""
    words: list[str] = []
    for word in arguments:
        if words and _SQUARES_THEN_SIDE.fullmatch(f"{words[-1]} {word}"):
            words[-1] += f" {word}"  # a board line typed without quotes
        else:
            words.append(word)
    return [f" {word}" if _DASHED_VALUE.match(word) else word for word in words]


def _application(arguments: Sequence[str]) -> typer.Typer:
    root = typer.Typer(**_SETTINGS)
    root.callback(help=_help(_root))(_root)
    groups = {name: typer.Typer(help=summary, **_SETTINGS) for name, summary in GROUPS.items()}
    for name, group in groups.items():
        above, _, word = name.rpartition(" ")
        groups.get(above, root).add_typer(group, name=word)
    completing = "_FLIPSTAKES_COMPLETE" in os.environ
    for words, summary in COMMANDS.items():
        parent = groups.get(" ".join(words[:-1]), root)
        if completing or tuple(arguments[: len(words)]) == words:
            command = importlib.import_module(".".join(["flipstakes.cli", *words])).command
            parent.command(words[-1], short_help=summary, help=_help(command))(command)
        else:
            parent.command(words[-1], short_help=summary)(lambda: None)
    return root


def _help(command: Callable[..., None]) -> str:
    """The docstring, with the mark that keeps indented paragraphs from being wrapped."""
    paragraphs = (inspect.getdoc(command) or "").split("\n\n")
    return "\n\n".join(f"\b\n{text}" if "\n  " in text else text for text in paragraphs)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"flipstakes {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Fast engines for Othello and Long Shot: The Dice Game.

    Examples:
      flipstakes othello match depth=6 depth=2 --games 200
      flipstakes longshot odds --positions 3,0,5,1,0,0,2,0
    """
