"""`flipstakes othello review`: the best move and the discs lost, for each move of each game."""

import os
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from flipstakes import othello
from flipstakes._support.files import check_writable
from flipstakes._support.text import printable, table
from flipstakes.cli.othello import options
from flipstakes.cli.othello.position import BadGames, Games, SkipBad, read_games
from flipstakes.cli.output import JsonFlag, print_json, print_table, progress
from flipstakes.othello._review import search, words


def command(
    inputs: Games,
    depth: Annotated[int, typer.Option(metavar="N", help="Moves to look ahead.")] = search.DEPTH,
    exact: Annotated[
        int, typer.Option(metavar="N", help="Solve from this many empty squares.")
    ] = search.EXACT,
    skip: Annotated[
        int, typer.Option(metavar="N", help="Opening moves that were given: 8 in XOT.")
    ] = 0,
    game: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**9, help="Only this game, from 1.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page to step through.")
    ] = None,
    jobs: options.Jobs = None,
    threads: options.Threads = 1,
    hash_mb: options.Hash = 64,
    weights: options.Weights = None,
    skip_bad: SkipBad = False,
    as_json: JsonFlag = False,
) -> None:
    """Show each move's loss in discs, the best move, and where the result turned.

    A whole number is proven, and one with a decimal is an estimate. Many games are reviewed side by
    side, and summed up by player.

    Examples:
      flipstakes othello review game.txt --html review.html
      flipstakes othello review "1. F5 f4 2. F3 g4" --json
      flipstakes othello review WTH_2023.wtb --game 7 --exact 24
    """
    bad = BadGames(skip_bad)
    found = read_games(inputs, bad)
    games = list(islice(found, game - 1, game) if game else found)
    bad.report()
    if not games:
        raise ValueError(f"the input has no game {game}")
    if html:
        _check_page(html, inputs, len(games))
    engine = othello.Engine(threads, hash_mb, weights=weights)
    pending = othello.review_many(
        games, depth=depth, exact=exact, skip=skip, engine=engine, jobs=jobs
    )
    reviews: list[othello.Review] = []
    try:
        with closing(pending), progress("Games", len(games)) as show:
            for review in pending:
                reviews.append(review)
                show(len(reviews))
    finally:
        if reviews:  # what was reviewed before Ctrl-C is not lost
            summary = othello.ReviewSummary(reviews)
            if as_json:
                print_json(summary.to_dict() | {"skipped": bad.count})
            else:
                _print(summary)
            if html:
                summary.write_html(html)


def _check_page(html: Path, inputs: list[str], games: int) -> None:
    from flipstakes.othello._review.page import check_size

    check_writable(html)
    check_size(games)
    if os.path.realpath(html) in map(os.path.realpath, inputs):
        raise ValueError(f"the page would overwrite the games in {html}")


def _print(summary: othello.ReviewSummary) -> None:
    if len(summary.reviews) == 1:
        _print_moves(summary.reviews[0])
    else:
        header = ["#", "Game", "Result", "Black lost", "White lost", "Turned at"]
        rows = (_game_row(*each) for each in enumerate(summary.reviews, 1))
        print_table(header, rows, "><<")
    print(f"\n{table(words.player_table(summary))}")


def _print_moves(review: othello.Review) -> None:
    print(printable(f"{words.title(review)}. {words.ending(review)}."), end="\n\n")
    rows = [
        (
            "" if each.move == othello.PASS else each.number,
            each.color,
            f"{each.move}{words.mark(each)}",
            words.discs(each.score, each.exact, "+"),
            words.discs(each.loss, each.exact) if each.loss else "",
            "yes" if each.exact else "",
            " ".join(map(str, each.line[:8])) if each.loss else "",
        )
        for each in review.moves
    ]
    print_table(["#", "Side", "Move", "Score", "Loss", "Proven", "Better"], rows, "><<>><<")
    print(f"\n{words.turning_point(review)}")


def _game_row(number: int, review: othello.Review) -> list[object]:
    turn = review.turning_point
    losses = (f"{review.loss(color):.1f}" for color in othello.Color)
    where = f"{turn.number}. {turn.move}" if turn else "-"
    return [number, words.title(review), words.ending(review), *losses, where]
