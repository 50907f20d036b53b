"""`flipstakes othello match`: which player is stronger, and by how much."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes._players import DEFAULT_MARGIN
from flipstakes.cli import matches
from flipstakes.cli.language import Lang
from flipstakes.cli.othello.position import Encoding
from flipstakes.cli.output import JsonFlag


def command(
    players: Annotated[
        list[str], typer.Argument(metavar="PLAYER", help="Two or more, each one argument.")
    ],
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="Games in all; 100 for each pairing unless an SPRT runs."),
    ] = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Only the first player meets the others.")
    ] = False,
    sprt: Annotated[
        str | None,
        typer.Option(
            metavar="ELO0,ELO1",
            help="Stop once this test is decided. Add ,ALPHA,BETA or ,logistic if wished.",
        ),
    ] = None,
    openings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your own: move lists, board lines or games."),
    ] = None,
    opening_moves: Annotated[
        int | None, typer.Option(metavar="N", help="Take only the first N moves of each of those.")
    ] = None,
    shuffle: Annotated[
        bool | None,
        typer.Option(help="Order the openings by the seed; by default, only the built-in ones."),
    ] = None,
    seed: matches.Seed = 0,
    tc: Annotated[
        str | None, typer.Option(metavar="SECONDS+INCREMENT", help="Each player's clock.")
    ] = None,
    margin: Annotated[
        float, typer.Option(metavar="SECONDS", help="How far a player may overrun its time.")
    ] = DEFAULT_MARGIN,
    timeout: matches.Timeout = None,
    jobs: matches.Jobs = 1,
    cluster: matches.Cluster = None,
    in_process: matches.InProcess = False,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Leave out the players that cannot start.")
    ] = False,
    out: matches.Out = None,
    html: matches.Html = None,
    lang: Lang = None,
    log: matches.Log = None,
    require: matches.Require = None,
    max_forfeits: matches.MaxForfeits = None,
    encoding: Encoding = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a match in which each opening is played with both colours.

    Players, each of which also takes name= and book=:
      random, greedy
      depth=, nodes=, time=, level=  our engine; also threads=, hash=, weights=, selective=, tc=,
                                     evaluation=FILE.npz or FILE.py:NAME
      engine                         our engine, limited by the clock alone
      gtp=COMMAND                    a GTP program; also time=, tc=, dir=, restart=, version=,
                                     init=COMMAND (may repeat), env.NAME=VALUE
      nboard=COMMAND depth=N         an NBoard program; also the options of gtp=
      codingame=COMMAND              a program for CodinGame; also time=, tc=, dir=, env.NAME=VALUE
      FILE.py                        its function choose, named after the file
      py=FILE.py:FUNCTION            takes a Board and returns a move; also time=, tc=,
                                     arg.NAME=VALUE, env.NAME=VALUE

    Examples:
      flipstakes othello match depth=6 depth=4 --games 200 --jobs 2 --out run.jsonl
      flipstakes othello match level=5 "gtp='gtp-rhino -l 3' name=rhino" --tc 10+0.1
      flipstakes othello match py=mybot.py:choose random --sprt 0,10 --require H1 --log logs
      flipstakes othello match bots/*.py --skip-bad --timeout 5 --out class.jsonl
    """
    matches.play_match(
        players,
        games=games,
        gauntlet=gauntlet,
        sprt=sprt,
        openings=openings,
        opening_moves=opening_moves,
        encoding=encoding,
        shuffle=shuffle,
        seed=seed,
        tc=tc,
        margin=margin,
        timeout=timeout,
        jobs=jobs,
        cluster=cluster,
        in_process=in_process,
        skip_bad=skip_bad,
        out=out,
        html=html,
        lang=lang,
        log=log,
        require=require,
        max_forfeits=max_forfeits,
        as_json=as_json,
    )
