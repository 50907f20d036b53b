"""`flipstakes results`: the standings of a stored match, or the ratings from several."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from flipstakes import arena
from flipstakes._support.files import check_page_path
from flipstakes._support.text import shorten
from flipstakes.cli.language import Lang
from flipstakes.cli.matches import Html
from flipstakes.cli.output import JsonFlag, print_report


def command(
    file: Annotated[list[Path], typer.Argument(metavar="FILE", help="What `match --out` wrote.")],
    anchor: Annotated[
        str | None, typer.Option(metavar="NAME=ELO", help="Fix this player's rating.")
    ] = None,
    html: Html = None,
    lang: Lang = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the standings of a stored match, even one that is still running.

    Several files are pooled into one table of ratings. Nothing that a file names is opened or run.

    Examples:
      flipstakes results run.jsonl
      flipstakes results run.jsonl --html run.html
      flipstakes results monday.jsonl tuesday.jsonl --anchor depth=4=1500
    """
    if html:
        check_page_path(html)
    if len(file) == 1 and anchor is None:
        print_report(arena.read_results(file[0]), html, lang, as_json)
    else:
        fixed = None if anchor is None else _anchor(anchor)
        print_report(arena.pool_results(file, anchor=fixed), html, lang, as_json)


def _anchor(text: str) -> tuple[str, float]:
    name, _, elo = text.rpartition("=")
    with suppress(ValueError):
        if name:
            return name.strip(), float(elo)
    raise ValueError(f"--anchor takes NAME=ELO, such as old=1500, not {shorten(text)!r}")
