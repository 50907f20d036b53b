"""`flipstakes othello review`: the best move and the discs lost, for each move of each game."""

from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from flipstakes import othello
from flipstakes._support.files import check_distinct, check_page_path, has_content
from flipstakes._support.spool import Spool
from flipstakes.cli.language import Lang
from flipstakes.cli.othello import options
from flipstakes.cli.othello.out_file import claimed_output, keeping_input, write_output
from flipstakes.cli.othello.position import (
    BadGames,
    Encoding,
    GameNumber,
    Games,
    SkipBad,
    pick_game,
    read_games,
)
from flipstakes.cli.output import JsonFlag, note, note_if_stopped, print_long_json, progress
from flipstakes.othello._internal import (
    HASH_MB,
    REVIEW_DEPTH,
    REVIEW_EXACT,
    check_page_size,
    player_totals,
)


def command(
    inputs: Games,
    depth: Annotated[int, typer.Option(metavar="N", help="Moves to look ahead.")] = REVIEW_DEPTH,
    exact: Annotated[
        int, typer.Option(metavar="N", help="Solve from this many empty squares.")
    ] = REVIEW_EXACT,
    skip: Annotated[
        int,
        typer.Option(metavar="N", help="Opening moves that were given, if the file does not say."),
    ] = 0,
    game: GameNumber = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page to step through.")
    ] = None,
    lang: Lang = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the annotated games, as PGN, GGF or SGF."),
    ] = None,
    force: options.Force = False,
    jobs: options.Jobs = None,
    player: options.EnginePlayer = None,
    threads: options.Threads = 1,
    hash_mb: options.Hash = HASH_MB,
    weights: options.Weights = None,
    skip_bad: SkipBad = False,
    encoding: Encoding = None,
    as_json: JsonFlag = False,
) -> None:
    """Show each move's loss in discs, the best move, and where the result turned.

    A whole number is proven, and one with a decimal is an estimate. Many games are reviewed side by
    side, and summed up by player.

    Examples:
      flipstakes othello review game.txt --html review.html
      flipstakes othello review "1. F5 f4 2. F3 g4" --json
      flipstakes othello review WTH_2023.wtb --game 7 --exact 24
      flipstakes othello review game.txt --out annotated.pgn
    """
    check_distinct(out=out, html=html)
    bad = BadGames(skip_bad)
    with keeping_input(out, inputs, skip_bad=skip_bad, game=game):
        games = Spool(
            read_games(inputs, encoding, bad)
            if game is None
            else [pick_game(inputs, encoding, game)]
        )
    bad.report()
    if not any(each.moves for each in games):
        raise ValueError("the input has no moves to review; for a position, use analyze or solve")
    if html:
        check_page_path(html)
        check_page_size(len(games))
    if out and out.suffix.lower() not in (".pgn", ".ggf", ".sgf"):
        raise ValueError(
            "--out must end in .pgn, .ggf or .sgf, as only those hold notes; --html writes a page"
        )
    engine, own = options.open_engine(player, threads, hash_mb, weights)
    with engine:  # its copies do the work
        if own.time or own.nodes or (own.depth and depth not in (own.depth, REVIEW_DEPTH)):
            raise ValueError("a review takes one depth, and no other limit, from --engine")
        pending = othello.review_many(
            games, depth=own.depth or depth, exact=exact, skip=skip, engine=engine, jobs=jobs
        )
    reviews: Spool[othello.Review] = Spool()
    with claimed_output(out, force) as check, ExitStack() as outputs:

        def report() -> None:
            if as_json:
                players = list(map(asdict, player_totals(reviews)))
                each = map(othello.Review.to_dict, reviews)
                print_long_json("games", each, players=players, skipped=bad.count)
            else:
                print(othello.ReviewSummary(reviews))
            note_if_stopped(len(reviews), len(games), "games")

        def write_annotated(path: Path) -> None:
            if len(reviews) < len(games) and has_content(path):  # It may be the input.
                note(f"{path} is left as it was, as only some of the games were reviewed.")
            else:
                with keeping_input(path, inputs):
                    write_output((_annotated(each, path) for each in reviews), path, check)

        with closing(pending), progress("Games", len(games)) as show:
            for review in pending:
                if not reviews:
                    # Each is made even after Ctrl-C, and a full disk or a closed pipe that costs
                    # one does not cost the others.
                    outputs.callback(report)
                    if html:
                        outputs.callback(
                            lambda: othello.ReviewSummary(reviews).write_html(
                                html, lang=lang or "en"
                            )
                        )
                    if out:
                        outputs.callback(write_annotated, out)
                reviews.append(review)
                show(len(reviews))


def _annotated(review: othello.Review, out: Path) -> othello.Game:
    """GGF has no variations, so there the comments alone give the better lines."""
    game = review.annotated()
    if out.suffix.lower() == ".ggf":
        game.variations[:] = review.game.variations
    return game
