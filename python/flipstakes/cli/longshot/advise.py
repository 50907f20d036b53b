"""`flipstakes longshot advise`."""

import math
from pathlib import Path
from typing import Annotated

import typer

from flipstakes import longshot
from flipstakes.cli.longshot import options
from flipstakes.cli.output import JsonFlag, print_json, print_table


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A saved game, or a table written as TOML.")
    ],
    then: Annotated[
        list[str] | None,
        typer.Option(metavar="STEP", help="A roll or an action to play first. Repeat it for more."),
    ] = None,
    time: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="How long to think; 1 by default.")
    ] = None,
    playouts: options.Playouts = None,
    best: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only the best N actions.")
    ] = None,
    seed: options.Seed = None,
    edition: options.Edition = None,
    as_json: JsonFlag = False,
) -> None:
    """Rank the legal actions of the player who is to decide, by their chance to win.

    A table file says what lies on a real table:
      positions = [3, 0, 5, 1, 0, 0, 2, 0]
      rolled = 3
      seats = [{cash = 9, bets = {3 = 5}, concessions = ["a1", "b2"]}, {cash = 2, horses = [1]}]

    Examples:
      flipstakes longshot advise table.toml --best 5
      flipstakes longshot advise game.json --then "roll 5 move 3" --then "bet 3 on 5"
    """
    game = longshot.Game.load(file, edition=options.load_edition(edition))
    for step in then or []:
        game.apply(step)
    if game.needs_roll():
        raise ValueError("the dice must be rolled first: give them as in --then 'roll 5 move 3'")
    ranked = longshot.advise(game, time=time, playouts=playouts, seed=seed)
    advice = ranked[:best]
    if as_json:
        actions = [each.to_dict() for each in advice]
        print_json({"player": game.player, "question": game.prompt.text, "actions": actions})
        return
    print(f"Seat {game.player}: {game.prompt.text}.\n")
    rows = [
        (
            f"{each.win_chance:.1%} ± {100 * each.win_error:4.1f}",
            f"${each.money:.1f} ± {each.money_error:4.1f}",
            each.action,
            each.text,
        )
        for each in advice
    ]
    print_table(["Win chance", "Final money", "Action", "In words"], rows, align=">><<")
    print("\n± is one standard error.")
    if len(ranked) > 1 and _are_too_close(*ranked[:2]):
        print("The best two are too close to tell apart; more --time may separate them.")


def _are_too_close(best: longshot.Advice, second: longshot.Advice) -> bool:
    return best.win_chance - second.win_chance < 2 * math.hypot(best.win_error, second.win_error)
