"""`flipstakes longshot odds`."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import longshot
from flipstakes.cli.longshot import options
from flipstakes.cli.output import JsonFlag, print_json
from flipstakes.longshot._internal import forecast_text, parse_cards, parse_marks, parse_numbers


def command(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A saved game or a table file that holds the race."),
    ] = None,
    positions: Annotated[
        str | None,
        typer.Option(metavar="SPACES", help="Where horses 1 to 8 stand. The start is 0."),
    ] = None,
    marks: Annotated[
        list[str] | None,
        typer.Option(metavar="CARD:HORSES", help="Marks that jerseys added, as in 1:4,7. Repeat."),
    ] = None,
    finished: Annotated[
        str | None,
        typer.Option(metavar="HORSES", help="The horses on the finish, the winner first."),
    ] = None,
    races: Annotated[int, typer.Option(metavar="N", help="How many races to run.")] = 1_000_000,
    time: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="How long a file's forecast thinks.")
    ] = None,
    bots: options.Bots = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    edition: options.Edition = None,
    cards: options.Cards = None,
    as_json: JsonFlag = False,
) -> None:
    """Show each horse's chances, and what a bet on it or owning it is worth.

    The bare odds assume no further player actions. For a file there is also a forecast, which
    allows for them, and gives each player's chance to win.

    Examples:
      flipstakes longshot odds
      flipstakes longshot odds --positions 3,0,5,1,0,0,2,0 --marks 1:4 --marks 2:7,8
      flipstakes longshot odds --positions 16,12,9,14,3,5,2,6 --finished 1 --json
      flipstakes longshot odds table.toml --bots steady,master
    """
    outlook, names = None, None
    if file is None:
        if (time, bots) != (None, None):
            option = "--bots" if time is None else "--time"
            raise ValueError(f"{option} is for a forecast, which needs the file of a game")
        race = longshot.Race(
            None if positions is None else parse_numbers("--positions", positions),
            parse_marks("--marks", marks or []),
            parse_numbers("--finished", finished or ""),
            edition=options.load_edition(edition),
            cards=parse_cards(cards),
        )
    elif (positions, marks, finished, cards) != (None,) * 4:
        raise ValueError(
            "the file holds the race: give no --positions, --marks, --finished or --cards"
        )
    else:
        game, names, players = options.load_game(file, edition, bots)
        race, outlook = game.race, longshot.forecast(game, bots=players, time=time, seed=seed)
    odds = race.odds(races, seed=seed, threads=threads)
    if as_json:
        print_json(odds.to_dict() | {"forecast": outlook and outlook.to_dict()})
    elif outlook:
        print(f"With the players acting:\n{forecast_text(outlook, names)}\n")
        print(f"If nobody acts again:\n{odds}")
    else:
        print(odds)
