"""`flipstakes longshot advise`."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import longshot
from flipstakes._support.text import printable, table
from flipstakes.cli.longshot import options
from flipstakes.cli.output import JsonFlag, print_json
from flipstakes.longshot._internal import alternatives, assumption, grouped, short_name

_TOO_CLOSE = 0.01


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
        int | None, typer.Option(metavar="N", min=1, help="Only the best N lines.")
    ] = None,
    bots: options.Bots = None,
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
    game, names, players = options.load_game(file, edition, bots)
    for step in then or []:
        game.apply(step)
    if game.needs_roll():
        raise ValueError("the dice must be rolled first: give them as in --then 'roll 5 move 3'")
    ranked = longshot.advise(
        game, bots=players, time=time, playouts=playouts, seed=seed, names=names
    )
    assumed = [short_name(bot) for bot in players]
    if as_json:
        actions = [each.to_dict() for each in ranked if not each.pointless][:best]
        who = {"player": game.player, "name": names[game.player], "bots": assumed}
        print_json({**who, "question": game.prompt.text, "actions": actions})
        return
    print(f"{names[game.player]}: {game.prompt.text}.\n")
    groups = grouped(ranked)
    rows = [
        (
            f"{each.win_chance:.1%} ± {100 * each.win_error:4.1f}",
            f"${each.money:.1f} ± {each.money_error:4.1f}",
            each.action,
            each.text,
        )
        for each, *_ in groups[:best]
    ]
    header, *lines = table(
        [("Win chance", "Final money", "Action", "In words"), *rows], ">><<"
    ).split("\n")
    print(header)
    for line, group in zip(lines, groups, strict=False):
        print(line)
        others = alternatives([each.action for each in group[1:]])
        for remark in filter(None, (group[0].reason, others)):
            print(" " * header.index("Action") + printable(remark))
    print("\n± is one standard error. Dollars are against doing nothing.")
    print(printable(f"The chances are a forecast. {assumption(assumed, names)}"))
    if len(groups) > 1 and groups[0][0].win_chance - groups[1][0].win_chance < _TOO_CLOSE:
        print("The best two are too close to tell apart with confidence.")
