"""`flipstakes results`: the standings of a stored match."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import arena
from flipstakes.cli.matches import Html, check_page, report
from flipstakes.cli.output import JsonFlag


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `match --out` wrote.")],
    html: Html = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the standings of a stored match, even one that is still running.

    Nothing that the file names is opened or run.

    Examples:
      flipstakes results run.jsonl
      flipstakes results run.jsonl --html run.html
    """
    check_page(html, file)
    report(arena.read_results(file), html, as_json)
