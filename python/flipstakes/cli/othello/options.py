"""The options that the Othello commands share."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes._support.arguments import whole_number
from flipstakes.cli.streams import prints_to_stderr
from flipstakes.othello import Engine, Limit
from flipstakes.othello._internal import HASH_MB, MAX_HASH_MB, BaseEngine

Depth = Annotated[int | None, typer.Option(metavar="N", help="Moves to look ahead.")]
Time = Annotated[float | None, typer.Option(metavar="SECONDS", help="Time for each search.")]
Nodes = Annotated[int | None, typer.Option(metavar="N", help="Positions for each search.")]
Level = Annotated[float | None, typer.Option(metavar="N", help="Playing strength, from 1 to 10.")]
Threads = Annotated[int, typer.Option(metavar="N", help="Threads that search together.")]
Hash = Annotated[
    int,
    typer.Option(
        "--hash",
        metavar="MB",
        help="The size of the table.",
        callback=lambda megabytes: whole_number("--hash", megabytes, 1, MAX_HASH_MB),
    ),
]
Weights = Annotated[Path | None, typer.Option(metavar="FILE", help="Another evaluation.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", help="Engines at once. By default, fill the cores."),
]
EnginePlayer = Annotated[
    str | None,
    typer.Option(
        "--engine", metavar="PLAYER", help="Another engine, as a match names it: nboard=COMMAND."
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the output file if there is one.")]


def open_engine(
    player: str | None, threads: int, hash_mb: int, weights: Path | None
) -> tuple[BaseEngine, Limit]:
    """The engine of `--engine` with the limits that it names, or else ours with none."""
    if player is None:
        return Engine(threads, hash_mb, weights=weights), Limit()
    if (threads, hash_mb, weights) != (1, HASH_MB, None):
        raise ValueError("--threads, --hash and --weights are for our own engine, not for --engine")
    from flipstakes._players.othello import open_analyst

    with prints_to_stderr():
        return open_analyst(player)
