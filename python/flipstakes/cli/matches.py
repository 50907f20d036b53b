"""The options and the reporting that every game's `match` shares with `results`."""

import logging
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from flipstakes import arena
from flipstakes._support.arguments import whole_number
from flipstakes._support.files import check_distinct, check_page_path
from flipstakes._support.text import counted
from flipstakes.arena._internal import one_line, unfinished_round
from flipstakes.cli.output import note, print_report, progress
from flipstakes.cli.streams import prints_to_stderr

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
    float | None,
    typer.Option(
        metavar="SECONDS",
        help="When a player without a clock counts as hung: 60. If given, a built-in one too.",
    ),
]
Log = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Log every line to and from each player.")
]
Require = Annotated[
    Literal["H0", "H1"] | None,
    typer.Option(
        case_sensitive=False,
        help="Exit with 1 unless the SPRT accepts this and nobody forfeits.",
    ),
]
MaxForfeits = Annotated[
    int | None, typer.Option(metavar="N", help="Exit with 1 if more games are forfeited.")
]
InProcess = Annotated[
    bool, typer.Option("--in-process", help="Run py= players in this process, to debug them.")
]


def silence_dask() -> None:
    """It logs a traceback for each failure that we report in one line."""
    logging.disable()


def play_match(
    players: list[str],
    *,
    out: Path | None,
    html: Path | None,
    lang: str | None,
    as_json: bool,
    require: str | None,
    max_forfeits: int | None,
    **options: Any,
) -> None:
    """Calls `arena.match` with live progress. After Ctrl-C it still reports what was played."""
    check_distinct(out=out, html=html, log=options["log"])
    if html:
        check_page_path(html)
    if require and options["sprt"] is None:
        raise ValueError("--require needs a test, such as --sprt 0,10")
    if max_forfeits is not None:
        whole_number("--max-forfeits", max_forfeits, 0, 10**9)
    if options.get("cluster") is not None:
        silence_dask()
    latest = None
    try:
        prints = prints_to_stderr() if options["in_process"] else nullcontext()
        with prints, progress("Games") as show:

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
            print_report(latest, html, lang, as_json)
            note("Interrupted. The same command resumes the match." if out else "Interrupted.")
        raise
    print_report(standings, html, lang, as_json)
    _judge(standings, require, max_forfeits)


def _judge(standings: arena.Standings, require: str | None, max_forfeits: int | None) -> None:
    """Raises `RuntimeError`, and so gives a CI job status 1, unless the match meets both."""
    failures = []
    if require and standings.sprt and (result := standings.sprt.result) != require:
        found = "was inconclusive" if result == "inconclusive" else f"accepted {result}"
        failures.append(f"{require} was required, but the test {found}")
    allowed = 0 if require and max_forfeits is None else max_forfeits
    forfeits = sum(sum(player.faults.values()) for player in standings.players)
    if allowed is not None and forfeits > allowed:
        failures.append(f"the match had {counted(forfeits, 'forfeit')}, and allows {allowed}")
    if failures:
        raise RuntimeError("; ".join(failures))
