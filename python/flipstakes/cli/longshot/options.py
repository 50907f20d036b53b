"""The options that several Long Shot commands share."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import longshot

EditionOption = Annotated[
    Path | None,
    typer.Option("--edition", metavar="FILE", help="An edition file, in place of the default."),
]
CardsOption = Annotated[
    str | None,
    typer.Option(
        "--cards",
        metavar="NAMES",
        help="A card set (sneaker, star, horseshoe), then any cards to swap in, with commas.",
    ),
]
SeedOption = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Makes the result repeatable.")
]
ThreadsOption = Annotated[
    int | None, typer.Option("--threads", metavar="N", help="One for each core if left out.")
]
PlayoutsOption = Annotated[
    int | None, typer.Option("--playouts", metavar="N", help="Games to play out for a decision.")
]


def load_edition(path: Path | None) -> longshot.Edition:
    return longshot.Edition.load(path) if path else longshot.Edition()


def split_names(text: str | None) -> list[str]:
    return [name.strip() for name in (text or "").split(",") if name.strip()]
