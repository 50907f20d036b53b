"""The options that several Long Shot commands share."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import longshot
from flipstakes._support.files import error_context
from flipstakes._support.text import counted
from flipstakes.longshot._internal import Participant, load_seated, seat_names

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
Bots = Annotated[
    str | None,
    typer.Option(
        metavar="NAMES",
        help="How the seats play from here: one bot for all, or one each, with commas. "
        "By default as the save says, and a person like steady.",
    ),
]


def load_edition(path: Path | None) -> longshot.Edition | None:
    return None if path is None else longshot.Edition.load(path)


def load_game(
    path: Path, edition: Path | None, bots: str | None = None
) -> tuple[longshot.Game, list[str], list[longshot.Bot]]:
    """The game, and its seats' names and strengths: those that `play` saved with it, if it did."""
    from flipstakes._players.longshot import assumed_bots  # slow to load
    from flipstakes._session.longshot import distinct_names

    game, seats = load_seated(path, load_edition(edition))
    names = distinct_names(seats) if seats else seat_names(None, game.players)
    if bots is None:
        with error_context(path):
            return game, names, assumed_bots(seats or [Participant("")] * game.players)
    with error_context("--bots"):
        given = [Participant("", text) for text in bots.lower().split(",")]
        for text in bots.lower().split(","):
            longshot.Bot(text.strip().partition(" ")[0])  # or a slip would pass as a person
        if len(given) not in (1, game.players):
            raise ValueError(
                f"give one for all, or one for each of {counted(game.players, 'seat')}"
            )
        return game, names, assumed_bots(given * (game.players // len(given)))
