"""`flipstakes longshot review`."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import longshot
from flipstakes._support.files import check_page_path
from flipstakes.cli.language import Lang
from flipstakes.cli.longshot import options
from flipstakes.cli.output import JsonFlag, print_report, progress


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    time: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The longest for each decision.")
    ] = None,
    playouts: options.Playouts = None,
    seed: options.Seed = None,
    html: Annotated[
        Path | None, typer.Option(metavar="PAGE", help="Write a page with the graph of the game.")
    ] = None,
    lang: Lang = None,
    as_json: JsonFlag = False,
) -> None:
    """Show what each decision cost, and how lucky each player's rolls were.

    Examples:
      flipstakes longshot review game.json
      flipstakes longshot review game.json --html review.html --playouts 500
    """
    if html:
        check_page_path(html)
    game, names, _ = options.load_game(file, None)
    if not game.history:
        raise ValueError(f"{file}: there is nothing to review, as no step has been played")
    with progress("Steps", len(game.history)) as show:
        review = longshot.review(
            game,
            time=time,
            playouts=playouts,
            seed=seed,
            names=names,
            on_progress=lambda judged, _steps: show(judged),
        )
    print_report(review, html, lang, as_json)
