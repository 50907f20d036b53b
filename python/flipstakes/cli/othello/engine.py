"""`flipstakes othello engine`: our engine for GUIs and other match runners."""

import io
import sys
from typing import Annotated, Literal

import typer

from flipstakes import othello
from flipstakes.cli.othello import options
from flipstakes.othello._internal import HASH_MB


def command(
    protocol: Annotated[
        Literal["gtp", "nboard"], typer.Option(case_sensitive=False, help="What to speak.")
    ] = "gtp",
    depth: options.Depth = None,
    time: options.Time = None,
    nodes: options.Nodes = None,
    level: options.Level = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Varies a level's choices.")] = 0,
    threads: options.Threads = 1,
    hash_mb: options.Hash = HASH_MB,
    weights: options.Weights = None,
    book: Annotated[
        str | None, typer.Option(metavar="FILE", help="An opening book to play from, or builtin.")
    ] = None,
) -> None:
    """Serve the engine on standard input and output, over GTP or NBoard.

    A search ends at the first limit that it meets, the controller's depth and clock included.
    With no limit at all, it takes a second.

    Examples:
      flipstakes othello engine --protocol nboard --threads 2
      flipstakes othello engine --protocol gtp --level 5
    """
    engine = othello.Engine(threads, hash_mb, seed=seed, weights=weights, book=book)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # players' names come in any encoding
    othello.serve(protocol, engine, depth=depth, nodes=nodes, time=time, level=level)
