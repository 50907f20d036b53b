"""The options that the Othello commands share."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes._support.files import check_writable, has_content

Depth = Annotated[int | None, typer.Option(metavar="N", help="Moves to look ahead.")]
Time = Annotated[float | None, typer.Option(metavar="SECONDS", help="Time for each search.")]
Nodes = Annotated[int | None, typer.Option(metavar="N", help="Positions for each search.")]
Level = Annotated[int | None, typer.Option(metavar="N", help="Playing strength, from 1 to 10.")]
Threads = Annotated[int, typer.Option(metavar="N", help="Threads that search together.")]
Hash = Annotated[int, typer.Option("--hash", metavar="MB", help="The size of the table.")]
Weights = Annotated[Path | None, typer.Option(metavar="FILE", help="Another evaluation.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", help="Engines at once. By default, fill the cores."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the output file if there is one.")]


def check_output(path: Path, force: bool) -> None:
    check_writable(path)
    if has_content(path) and not force:
        raise ValueError(f"{path} exists; choose another name, or add --force to replace it")
