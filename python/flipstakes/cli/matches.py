"""The options and the reporting that every game's `match` shares with `results`."""

import logging
import os
from pathlib import Path
from typing import Annotated, Any

import typer

from flipstakes import arena
from flipstakes._support.files import check_page_path
from flipstakes.arena._internal import one_line, unfinished_round
from flipstakes.cli.output import note, print_json, progress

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


def silence_dask() -> None:
    """It logs a traceback for each failure that we report in one line."""
    logging.disable()


def check_page(html: Path | None, results: Path | None) -> None:
    if html is not None:
        check_page_path(html)
        if results is not None and os.path.realpath(html) == os.path.realpath(results):
            raise ValueError(f"the page would overwrite the results in {results}")


def report(standings: arena.Standings, html: Path | None, as_json: bool) -> None:
    try:
        if html is not None:
            standings.write_html(html)
    finally:  # neither a full disk nor a closed pipe may cost the other copy
        if as_json:
            print_json(standings.to_dict())
        else:
            print(standings)


def play_match(
    players: list[str], *, out: Path | None, html: Path | None, as_json: bool, **options: Any
) -> None:
    """Calls `arena.match` with live progress. After Ctrl-C it still reports what was played."""
    check_page(html, out)
    if options.get("cluster") is not None:
        silence_dask()
    latest = None
    try:
        with progress("Games") as show:

            def on_progress(standings: arena.Standings, total: int | None) -> None:
                nonlocal latest
                if latest is None and standings.games:
                    note(f"Resuming {out} after game {standings.games:,}.")
                if latest is None and (amiss := unfinished_round(standings, total or 0)):
                    note(f"warning: {amiss}")
                latest = standings
                show(standings.games, one_line(standings), total)

            standings = arena.match(players, out=out, on_progress=on_progress, **options)
    except KeyboardInterrupt:
        if latest is not None:
            report(latest, html, as_json)
            note("Interrupted. The same command resumes the match." if out else "Interrupted.")
        raise
    report(standings, html, as_json)
