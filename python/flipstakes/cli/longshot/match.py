"""`flipstakes longshot match`."""

from typing import Annotated

import typer

from flipstakes.cli import matches
from flipstakes.cli.language import Lang
from flipstakes.cli.longshot import options
from flipstakes.cli.output import JsonFlag
from flipstakes.longshot._internal import parse_cards


def command(
    players: Annotated[
        list[str], typer.Argument(metavar="PLAYER...", help="Two to eight, each one argument.")
    ],
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Games in all; 50 for each player by default.")
    ] = None,
    sprt: Annotated[
        str | None,
        typer.Option(metavar="ELO0,ELO1", help="For two players: stop once this test is decided."),
    ] = None,
    seed: matches.Seed = 0,
    edition: options.Edition = None,
    cards: options.Cards = None,
    timeout: matches.Timeout = None,
    jobs: matches.Jobs = 1,
    cluster: matches.Cluster = None,
    in_process: matches.InProcess = False,
    out: matches.Out = None,
    html: matches.Html = None,
    lang: Lang = None,
    log: matches.Log = None,
    require: matches.Require = None,
    max_forfeits: matches.MaxForfeits = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a match at one table, in which the seats rotate over the same dice.

    Players, each of which also takes name=:
      random, greedy, steady
      expert, master       also playouts= and time=, for each decision
      py=FILE.py:FUNCTION  takes a Game and returns an action; also arg.NAME=, env.NAME=

    Examples:
      flipstakes longshot match master steady steady --games 60
      flipstakes longshot match "expert playouts=200" py=mybot.py:choose --jobs 2 --out run.jsonl
    """
    matches.play_match(
        players,
        game="longshot",
        games=games,
        sprt=sprt,
        seed=seed,
        edition=options.load_edition(edition),
        cards=parse_cards(cards),
        timeout=timeout,
        jobs=jobs,
        cluster=cluster,
        in_process=in_process,
        out=out,
        html=html,
        lang=lang,
        log=log,
        require=require,
        max_forfeits=max_forfeits,
        as_json=as_json,
    )
