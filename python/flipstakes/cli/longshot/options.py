"""The options that several Long Shot commands share."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import longshot
from flipstakes.longshot._internal import load_seated, seat_names

Edition = Annotated[
    Path | None, typer.Option(metavar="FILE", help="An edition file, in place of the default.")
]
Cards = Annotated[
    str | None,
    typer.Option(
        metavar="NAMES",
        help="A card set (sneaker, star, horseshoe), then any cards to swap in, with commas.",
    ),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Makes the result repeatable.")]
Threads = Annotated[int | None, typer.Option(metavar="N", help="One for each core if left out.")]
Playouts = Annotated[
    int | None, typer.Option(metavar="N", help="Games to play out for a decision.")
]


def load_edition(path: Path | None) -> longshot.Edition | None:
    return None if path is None else longshot.Edition.load(path)


def load_game(path: Path, edition: Path | None) -> tuple[longshot.Game, list[str]]:
    """The game, and its seats' names: those that `play` saved with it, or else their numbers."""
    from flipstakes._session.longshot import distinct_names  # slow to load

    game, seats = load_seated(path, load_edition(edition))
    return game, distinct_names(seats) if seats else seat_names(None, game.players)
