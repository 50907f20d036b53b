"""`flipstakes othello perft`: counts the leaves of the game tree."""

import time
from typing import Annotated

import typer

from flipstakes import othello
from flipstakes.cli.othello.position import Encoding, Position, read_position
from flipstakes.cli.output import JsonFlag, print_json


def command(
    depth: Annotated[int, typer.Argument(metavar="DEPTH", help="How many plies to look ahead.")],
    position: Position = "",
    encoding: Encoding = None,
    as_json: JsonFlag = False,
) -> None:
    """Count the positions DEPTH plies ahead, to check and time move generation.

    A pass is a ply, and a finished game is one leaf.

    Examples:
      flipstakes othello perft 11
      flipstakes othello perft 8 f5d6c3 --json
    """
    board = read_position(position, encoding)
    began = time.perf_counter()
    nodes = othello.perft(board, depth)
    seconds = time.perf_counter() - began
    if as_json:
        print_json({"depth": depth, "nodes": nodes, "seconds": seconds, "kernel": othello.kernel()})
    else:
        speed = f"{nodes / max(seconds, 1e-9) / 1e6:,.0f} million a second"
        print(f"{nodes} leaves in {seconds:.3f} s ({speed}, {othello.kernel()} kernel)")
