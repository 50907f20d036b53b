"""`flipstakes othello engine`: our engine for GUIs and other match runners."""

import io
import sys
from typing import Annotated, Literal

import typer

from flipstakes import othello
from flipstakes.cli.othello import options
from flipstakes.cli.streams import prints_to_stderr
from flipstakes.othello._internal import HASH_MB


def command(
    protocol: Annotated[
        Literal["gtp", "nboard", "codingame"],
        typer.Option(case_sensitive=False, help="What to speak."),
    ] = "gtp",
    depth: options.Depth = None,
    time: options.Time = None,
    nodes: options.Nodes = None,
    level: options.Level = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Varies a level's choices.")] = 0,
    threads: options.Threads = 1,
    hash_mb: options.Hash = HASH_MB,
    weights: options.Weights = None,
    evaluation: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Your own: a saved Evaluation, or FILE.py:NAME."),
    ] = None,
    book: Annotated[
        str | None, typer.Option(metavar="FILE", help="An opening book to play from, or builtin.")
    ] = None,
) -> None:
    """Serve the engine on standard input and output, over GTP, NBoard or CodinGame's protocol.

    A search ends at the first limit that it meets, the controller's depth and clock included.
    With no limit at all, it takes a second, or a tenth for CodinGame.

    Examples:
      flipstakes othello engine --protocol nboard --threads 2
      flipstakes othello engine --protocol gtp --level 5
    """
    own = None
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # players' names come in any encoding
    with prints_to_stderr() as replies:
        if evaluation is not None:  # A match starts this for each game, so it loads little.
            from flipstakes._players.othello import given_evaluation

            own = given_evaluation(evaluation)
        engine = othello.Engine(
            threads, hash_mb, seed=seed, weights=weights, book=book, evaluation=own
        )
        othello.serve(
            protocol, engine, depth=depth, nodes=nodes, time=time, level=level, replies=replies
        )
