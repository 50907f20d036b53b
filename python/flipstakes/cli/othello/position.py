"""The position that a command is given: a move list, a board line, a file or `-`."""

import os
import re
import sys
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from typing import Annotated

import typer

from flipstakes import othello
from flipstakes._support.text import shorten
from flipstakes.othello._formats import transcript

_FILE_NAME = re.compile(r"(?![-.*xXoO ]{8})[^;%]*(?:[/\\]\S*|\w\.[A-Za-z]{3,5})")

Position = Annotated[
    str,
    typer.Argument(
        metavar="POSITION",
        show_default=False,
        help="Moves from the start, a board line, a file, or - for standard input.",
    ),
]


def read_problems(argument: str) -> Generator[othello.Problem, None, None]:
    """Each position of a problem file, or the last position of each game."""
    if argument == "-":
        yield from othello.read_problems(sys.stdin.buffer)
    elif _is_file(argument):
        yield from othello.read_problems(argument)
    else:
        yield othello.Problem(transcript.parse(argument).board)


def read_position(argument: str) -> othello.Board:
    with closing(read_problems(argument)) as problems:
        boards = [problem.board for problem in islice(problems, 2)]
    if len(boards) != 1:
        source = "standard input" if argument == "-" else shorten(argument, 200)
        raise ValueError(f"{source} must hold one position, but has {'more' if boards else 'none'}")
    return boards[0]


def _is_file(argument: str) -> bool:
    """True also for a mistyped name, so that the error is about a file and not about a move."""
    # Unlike Path.exists, this takes text that is too long for a file name.
    return os.path.exists(argument) or bool(_FILE_NAME.fullmatch(argument))  # noqa: PTH110
