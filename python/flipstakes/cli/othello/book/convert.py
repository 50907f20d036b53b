"""`flipstakes othello book convert`: to and from Edax's and Egaroucid's books."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import othello
from flipstakes._support.text import counted
from flipstakes.cli.othello import options
from flipstakes.cli.othello.out_file import claimed_output
from flipstakes.cli.output import JsonFlag, note, print_json, progress


def command(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A book in any of the formats, or builtin.")
    ],
    target: Annotated[Path, typer.Argument(metavar="TARGET", help="The book to write.")],
    force: options.Force = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a book in another program's format, or another program's book in ours.

    The target's suffix chooses: .dat is Edax's, .egbk3 Egaroucid's, and .sqlite ours.

    Examples:
      flipstakes othello book convert book.dat book.sqlite
      flipstakes othello book convert builtin book.egbk3
    """
    with claimed_output(target, force), progress("Positions") as show:
        count = othello.convert_book(
            source, target, on_progress=lambda done, total: show(done, "", total)
        )
    if as_json:
        print_json({"positions": count})
    else:
        note(f"Wrote {counted(count, 'position')} to {target}.")
