"""The options that the Othello commands share."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from flipstakes import othello
from flipstakes._support.arguments import whole_number
from flipstakes._support.files import check_writable, has_content, is_same_file
from flipstakes._support.locks import Claim
from flipstakes.othello import Engine, Game, Limit
from flipstakes.othello._internal import HASH_MB, MAX_HASH_MB, BaseEngine, game_files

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


@contextmanager
def claimed_output(path: Path | None, force: bool) -> Iterator[Callable[[], None]]:
    """Keeps other commands from the file. Call what it yields just before the file is replaced."""

    def check() -> None:
        if path and has_content(path) and not force:
            raise ValueError(f"{path} exists; choose another name, or add --force to replace it")

    if path:
        check_writable(path)
    with Claim(path) if path else nullcontext():
        check()
        yield check


@contextmanager
def keeping_input(out: Path | None, inputs: list[str], **leaves_out: object) -> Iterator[None]:
    """An input is replaced only by all that it held, so there any warning of a loss is an error.

    `leaves_out` has the options that drop games.
    """
    files = (
        file
        for each in inputs
        for file in (game_files(Path(each)) if os.path.isdir(each) else [each])  # noqa: PTH112
    )
    if not out or not any(is_same_file(out, each) for each in files):
        yield
        return
    advice = f"{out} is also an input, so it is left as it was; choose another name"
    if out.suffix.lower() == ".json":
        raise ValueError(f"JSON may hold more than its games, and {advice}")
    for name in (name for name, value in leaves_out.items() if value):
        raise ValueError(f"--{name.replace('_', '-')} leaves games out, and {advice}")
    try:
        with warnings.catch_warnings(action="error", category=UserWarning):
            yield
    except UserWarning as loss:
        raise ValueError(f"{loss}. But {advice}") from None


def write_output(
    games: Iterable[Game], path: Path | None, check: Callable[[], None], **options: Any
) -> int:
    """To a claimed file, which another program may have made while the games came, or to stdout."""

    def checked() -> Iterator[Game]:
        yield from games
        check()

    return othello.write_games(checked(), path or sys.stdout.buffer, **options)


def open_engine(
    player: str | None, threads: int, hash_mb: int, weights: Path | None
) -> tuple[BaseEngine, Limit]:
    """The engine of `--engine` with the limits that it names, or else ours with none."""
    if player is None:
        return Engine(threads, hash_mb, weights=weights), Limit()
    if (threads, hash_mb, weights) != (1, HASH_MB, None):
        raise ValueError("--threads, --hash and --weights are for our own engine, not for --engine")
    from flipstakes._players.othello import open_analyst

    return open_analyst(player)
