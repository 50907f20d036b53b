"""`flipstakes longshot edition`."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import longshot
from flipstakes._support.text import counted, printable
from flipstakes.cli.longshot import options
from flipstakes.cli.output import JsonFlag, print_json, print_table


def command(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="An edition file to check.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print the default edition as TOML, or check your own and list its cards in words.

    Examples:
      flipstakes longshot edition > my-box.toml
      flipstakes longshot edition my-box.toml
    """
    edition = options.load_edition(file) or longshot.Edition()
    if as_json:
        print_json(edition.to_dict())
    elif file is None:
        print(edition.to_toml(), end="")
    else:
        print_table(
            ["Horse", "Card", "Cost", "Bar", "Ability"],
            [
                [card.horse, card.name, f"${card.cost}", " ".join(map(str, card.marks)), card.text]
                for card in edition.cards
            ],
            align="><><<",
        )
        contents = (
            counted(len(edition.cards), "card"),
            counted(len(edition.sets), "set"),
            counted(len(edition.starting_cards), "starting card"),
        )
        print(printable(f"{file} is a valid edition: {edition.name}, with {', '.join(contents)}."))
