"""What the two `play` commands share."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from flipstakes._session import Session
from flipstakes._support.arguments import real_number
from flipstakes.cli.output import note

Save = Annotated[
    Path | None,
    typer.Option("--save", metavar="FILE", help="Save here, and not in your data folder."),
]
Resume = Annotated[
    bool, typer.Option("--resume", help="Continue the last game, or the one in a named file.")
]
Plain = Annotated[
    bool, typer.Option("--plain", help="Play by typed lines, as happens without a terminal.")
]
Pace = Annotated[
    float,
    typer.Option(
        metavar="SECONDS",
        help="The least time that a computer's move takes on screen.",
        callback=lambda seconds: real_number("--pace", seconds, 0, 60),
    ),
]
Seed = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, max=2**53, help="Makes all that is left to chance repeat."),
]


def refuse_with_resume(**options: object) -> None:
    for name, value in options.items():
        if value is not None and value is not False:
            raise ValueError(f"--{name.rstrip('_')} is for a new game, so not for --resume")


@contextmanager
def closing_session(session: Session[Any, Any, Any]) -> Iterator[None]:
    """However play ends, the players are closed and the user is told where the game is."""
    try:
        yield
    finally:
        session.close()
        file = session.file
        for line in session.save_error.splitlines():
            note(line)
        if file.exists and not file.error:
            note(f"The game is saved in {file.path}")
            if not session.is_over:
                named = "" if file.is_latest() else f" {_quoted(str(file.path))}"
                note(f"To continue: flipstakes {file.game} play --resume{named}")


def _quoted(word: str) -> str:
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)
