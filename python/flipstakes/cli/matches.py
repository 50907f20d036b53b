"""The options and the reporting that every game's `match` shares with `results`."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import arena
from flipstakes._support.files import check_writable
from flipstakes.cli.output import print_json

Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same games.")]
Jobs = Annotated[int, typer.Option("--jobs", "-j", metavar="N", help="Games to play at once.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
]
Out = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Store every game; run again to resume.")
]
Html = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write a page with the standings and a plot.")
]
Timeout = Annotated[
    float, typer.Option(metavar="SECONDS", help="When a player without a clock counts as hung.")
]
InProcess = Annotated[
    bool, typer.Option("--in-process", help="Run py= players in this process, to debug them.")
]


def check_page(html: Path | None, results: Path | None) -> None:
    if html is not None:
        check_writable(html)
        if results is not None and html.resolve() == results.resolve():
            raise ValueError(f"the page would overwrite the results in {results}")


def report(standings: arena.Standings, html: Path | None, as_json: bool) -> None:
    if html is not None:
        standings.write_html(html)
    if as_json:
        print_json(standings.to_dict())
    else:
        print(standings)
