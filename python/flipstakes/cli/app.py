"""Builds the Typer application from the table, and runs it."""

import errno
import importlib
import inspect
import os
import re
import sys
import warnings
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from flipstakes import __version__
from flipstakes.cli import interrupts, streams
from flipstakes.cli.errors import FAILED, INTERRUPTED, explain, tell
from flipstakes.cli.table import COMMANDS, GROUPS

_SETTINGS: dict[str, Any] = {
    "rich_markup_mode": None,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
}
# No option has three dashes or so long a name, and none is a number.
_DASHED_VALUE = re.compile(r"---|-[^=]{24}|-\d+$")
_SQUARES_THEN_SIDE = re.compile(r"[-.*XOBW]{64} [*XOBW];?", re.IGNORECASE)


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit status."""
    streams.prepare()
    if not arguments or " ".join(arguments) in GROUPS:
        arguments = [*arguments, "--help"]
    if sys.platform == "win32":
        arguments = _with_wildcards_expanded(arguments)
    try:
        with warnings.catch_warnings(action="default", category=UserWarning):
            warnings.showwarning = lambda message, *_, **__: tell("warning", str(message))
            status = typer.main.get_command(application(_typed_words(arguments)))(
                _protect_values(arguments), prog_name="flipstakes", standalone_mode=False
            )
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except Exception as error:
        if interrupts.was_pressed():
            return INTERRUPTED
        if _has_reader_left(error):
            return FAILED
        if not (explained := explain(error)) or os.environ.get("FLIPSTAKES_TRACEBACK"):
            raise
        message, status = explained
        for line in (message, *getattr(error, "__notes__", ())):
            tell("error", line)
    finally:
        streams.settle(sys.stdout)
        streams.settle(sys.stderr)
    return status or 0


def _has_reader_left(error: Exception) -> bool:
    """Windows calls a write to a closed pipe an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return not (error.filename or error.winerror or sys.stdout.isatty())
    return isinstance(error, BrokenPipeError)


def _with_wildcards_expanded(arguments: Sequence[str]) -> list[str]:
    """Windows' shells leave that to the program. Brackets are text there, as in a pasted game."""
    import glob

    def names(word: str) -> list[str]:
        is_pattern = re.search(r"[*?]", word) and not word.startswith("-")
        return sorted(glob.glob(word.replace("[", "[[]"))) if is_pattern else []  # noqa: PTH207

    return [name for word in arguments for name in names(word) or [word]]


def _typed_words(arguments: Sequence[str]) -> Sequence[str]:
    """A shell that asks for completions passes its line in one of Typer's variables."""
    if "_FLIPSTAKES_COMPLETE" not in os.environ:
        return arguments
    return os.environ.get("_TYPER_COMPLETE_ARGS", os.environ.get("COMP_WORDS", "")).split()[1:]


def _protect_values(arguments: Sequence[str]) -> list[str]:
    """Lets board lines and negative numbers through: behind a space, they are not options."""
    words: list[str] = []
    for word in arguments:
        if words and _SQUARES_THEN_SIDE.fullmatch(f"{words[-1]} {word}"):
            words[-1] += f" {word}"  # a board line typed without quotes
        else:
            words.append(word)
    return [f" {word}" if _DASHED_VALUE.match(word) else word for word in words]


def application(arguments: Sequence[str]) -> typer.Typer:
    """Of the commands, only the one that `arguments` begin with has its options."""
    root = typer.Typer(**_SETTINGS)
    root.callback(help=_help(inspect.getdoc(_root)))(_root)
    groups = {name: typer.Typer(**_SETTINGS) for name in GROUPS}
    for name, (summary, example) in GROUPS.items():
        above, _, word = name.rpartition(" ")
        text = _help(f"{summary}\n\nExamples:\n  flipstakes {name} {example}")
        groups.get(above, root).add_typer(groups[name], name=word, help=text, short_help=summary)
    for words, summary in COMMANDS.items():
        parent = groups.get(" ".join(words[:-1]), root)
        if tuple(arguments[: len(words)]) == words:
            command = importlib.import_module(".".join(["flipstakes.cli", *words])).command
            text = _help(inspect.getdoc(command))
            parent.command(words[-1], short_help=summary, help=text)(command)
        else:
            parent.command(words[-1], short_help=summary)(lambda: None)
    return root


def _help(docstring: str | None) -> str:
    """With the mark that keeps indented paragraphs from being wrapped."""
    paragraphs = (docstring or "").split("\n\n")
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
