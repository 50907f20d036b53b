"""`flipstakes longshot simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import longshot
from flipstakes._support.files import check_distinct, check_page_path, check_writable, has_content
from flipstakes.cli.language import Lang
from flipstakes.cli.longshot import options
from flipstakes.cli.output import JsonFlag, print_report, progress
from flipstakes.longshot._internal import DEFAULT_BOT, parse_cards


def command(
    games: Annotated[int, typer.Option(metavar="N", help="How many games to play.")] = 2000,
    players: Annotated[int, typer.Option(metavar="N", help="Seats at each game.")] = 4,
    bot: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="In every seat: random, greedy, steady, expert or master."
        ),
    ] = DEFAULT_BOT,
    playouts: options.Playouts = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    edition: options.Edition = None,
    against: Annotated[
        Path | None,
        typer.Option(
            metavar="EDITION", help="Also play this edition on the same dice, and compare."
        ),
    ] = None,
    cards: options.Cards = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the rows as CSV.")] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page with plots.")
    ] = None,
    lang: Lang = None,
    as_json: JsonFlag = False,
) -> None:
    """Report how each seat, horse, card and starting card fares over many games.

    Without --cards, each game draws a new mix from all the edition's cards.

    Examples:
      flipstakes longshot simulate --games 10000 --html balance.html
      flipstakes longshot simulate --players 3 --cards star --csv balance.csv
      flipstakes longshot simulate --against cheaper-horses.toml
    """
    if csv:
        _check_csv_path(csv)
    if html:
        check_page_path(html)
    check_distinct(csv=csv, html=html)
    with progress("Games", games) as show:
        balance = longshot.simulate(
            games,
            players=players,
            bot=longshot.Bot(bot.lower(), playouts=playouts),
            seed=seed,
            edition=options.load_edition(edition),
            cards=parse_cards(cards) or None,
            threads=threads,
            on_progress=lambda played, _: show(played),
            against=options.load_edition(against),
        )
    try:
        if csv:
            balance.write_csv(csv)
    finally:  # a full disk must not cost the result
        print_report(balance, html, lang, as_json)


def _check_csv_path(path: Path) -> None:
    """As a page replaces only a page, so the rows replace only those of an earlier report."""
    check_writable(path)
    if has_content(path):
        with path.open("rb") as file:
            if not file.readline(100).startswith(b"group,name,"):
                raise ValueError(f"the rows would overwrite {path}, which is not a balance report")
