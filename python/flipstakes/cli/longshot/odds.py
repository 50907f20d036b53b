"""`flipstakes longshot odds`."""

import dataclasses
import re
import sys
from typing import Annotated

import typer

from flipstakes import longshot
from flipstakes._support.text import shorten
from flipstakes.cli.longshot import options
from flipstakes.cli.output import JsonFlag, print_json


def command(
    positions: Annotated[
        str | None,
        typer.Option(metavar="SPACES", help="Where horses 1 to 8 stand. The start is 0."),
    ] = None,
    marks: Annotated[
        list[str] | None,
        typer.Option(metavar="CARD:HORSES", help="Marks that jerseys added, as in 1:4,7. Repeat."),
    ] = None,
    finished: Annotated[
        str, typer.Option(metavar="HORSES", help="The horses on the finish, the winner first.")
    ] = "",
    races: Annotated[int, typer.Option(metavar="N", help="How many races to run.")] = 1_000_000,
    seed: options.SeedOption = None,
    threads: options.ThreadsOption = None,
    edition: options.EditionOption = None,
    cards: options.CardsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show each horse's chances, and what a bet on it or owning it is worth.

    The races assume no further player actions.

    Examples:
      flipstakes longshot odds
      flipstakes longshot odds --positions 3,0,5,1,0,0,2,0 --marks 1:4 --marks 2:7,8
      flipstakes longshot odds --positions 16,12,9,14,3,5,2,6 --finished 1 --json
    """
    race = longshot.Race(
        None if positions is None else _numbers("--positions", positions),
        _marks(marks or []),
        _numbers("--finished", finished),
        edition=options.load_edition(edition),
        cards=options.split_names(cards),
    )
    odds = race.odds(races, seed=seed, threads=threads)
    if as_json:
        fields = dataclasses.asdict(odds).items()
        print_json({name: v.tolist() if hasattr(v, "tolist") else v for name, v in fields})
    else:
        print(odds if sys.stdout.encoding.lower().startswith("utf") else odds._text("#=-"))


def _numbers(option: str, text: str) -> list[int]:
    words = re.split(r"[\s,;]+", text.strip(" ,;[]()"))
    try:
        return [int(word) for word in words if word]
    except ValueError:
        raise ValueError(f"{option} takes whole numbers, not {shorten(text)!r}") from None


def _marks(entries: list[str]) -> dict[int, list[int]]:
    marks: dict[int, list[int]] = {}
    for entry in entries:
        # What stands before each colon is a card, so `1:4,2:7` names two cards.
        stray, *parts = re.split(r"(\d{1,9})\s*[:=]", entry)
        if stray.strip() or not parts:
            raise ValueError(f"--marks takes CARD:HORSES, as in 1:4,7, not {shorten(entry)!r}")
        for card, horses in zip(parts[::2], parts[1::2], strict=True):
            marks.setdefault(int(card), []).extend(_numbers("--marks", horses))
    return marks
