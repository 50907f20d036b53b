"""What the two `play` commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Protocol

import typer

from flipstakes._support.arguments import real_number
from flipstakes.tui.saves import SaveFile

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


class Sitting(Protocol):
    file: SaveFile

    @property
    def is_over(self) -> bool: ...

    def close(self) -> None: ...


def refuse_with_resume(**options: object) -> None:
    for name, value in options.items():
        if value is not None and value is not False:
            raise ValueError(f"--{name.rstrip('_')} is for a new game, so not for --resume")


@contextmanager
def seated(sitting: Sitting) -> Iterator[None]:
    """However play ends, the players are sent home and the user is told where the game is."""
    try:
        yield
    finally:
        sitting.close()
        if farewell := sitting.file.farewell(sitting.is_over):
            typer.echo(farewell, err=True)
