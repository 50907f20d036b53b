"""`flipstakes othello openings`: generates near-even openings for matches."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import othello
from flipstakes._support.files import write_text
from flipstakes.cli.othello import options
from flipstakes.cli.othello.out_file import claimed_output
from flipstakes.cli.output import JsonFlag, print_json, progress


def command(
    count: Annotated[int, typer.Option(metavar="N", help="How many openings.")] = 20_000,
    moves: Annotated[int, typer.Option(metavar="N", help="The length of each.")] = 10,
    depth: Annotated[int, typer.Option(metavar="N", help="The search that judges them.")] = 8,
    within: Annotated[float, typer.Option(metavar="DISCS", help="How far from even.")] = 2.0,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same set.")] = 0,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write them here.")] = None,
    force: options.Force = False,
    as_json: JsonFlag = False,
) -> None:
    """Generate distinct, near-even openings, one move list a line, for `match --openings`.

    The defaults made the built-in set.

    Examples:
      flipstakes othello openings --count 100 --moves 12 --out openings.txt
    """
    lines = []
    with claimed_output(out, force) as check, progress("Openings", count) as show:
        found = othello.generate_openings(count, moves=moves, depth=depth, within=within, seed=seed)
        for game in found:
            lines.append(game.transcript())
            show(len(lines))
        if out is not None:
            check()
            write_text(out, "\n".join(lines) + "\n")
    if as_json:
        print_json({"openings": lines})
    elif out is None:
        print(*lines, sep="\n")
