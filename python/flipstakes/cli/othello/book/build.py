"""`flipstakes othello book build`: adds games to an opening book."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from flipstakes import othello
from flipstakes._support.text import counted, printable
from flipstakes.cli.othello import options
from flipstakes.cli.othello.book import DEFAULT_BOOK
from flipstakes.cli.othello.position import BadGames, Encoding, Games, SkipBad, read_games
from flipstakes.cli.output import JsonFlag, print_json, progress
from flipstakes.othello._internal import BOOK_DEPTH, BOOK_HASH_MB, BOOK_MOVES, book_path


def command(
    inputs: Games,
    book: Annotated[
        str, typer.Option(metavar="FILE", help="The book to make or add to.")
    ] = DEFAULT_BOOK.name,
    moves: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"How much of each game a new book keeps: {BOOK_MOVES}."),
    ] = None,
    depth: Annotated[
        int, typer.Option(metavar="N", help="The search that scores each move; 0 for none.")
    ] = BOOK_DEPTH,
    jobs: options.Jobs = None,
    hash_mb: options.Hash = BOOK_HASH_MB,
    weights: options.Weights = None,
    skip_bad: SkipBad = False,
    encoding: Encoding = None,
    as_json: JsonFlag = False,
) -> None:
    """Add games to an opening book, and score their moves. No game is counted twice.

    Each line of a game with variations counts as a game.

    Examples:
      flipstakes othello book build WTH_2023.wtb mine.pgn --book book.sqlite
    """
    if book_path(book) != Path(book):
        raise ValueError(f"the built-in book does not change; add to a copy of {book_path(book)}")
    bad = BadGames(skip_bad)
    read = 0
    with progress("Book") as show:

        def games() -> Iterator[othello.Game]:
            nonlocal read
            for game in read_games(inputs, encoding, bad, show):
                read += len(lines := game.lines())
                yield from lines

        added = othello.build_book(
            games(),
            book,
            moves=moves,
            depth=depth,
            engine=othello.Engine(hash_mb=hash_mb, weights=weights),
            jobs=jobs,
            on_progress=lambda done, total: show(done, "moves scored", total),
        )
    bad.report()
    with othello.Book(book) as built:
        total = built.games
    if as_json:
        print_json({"added": added, "repeated": read - added, "skipped": bad.count, "games": total})
    else:
        repeats = f", and left out {counted(read - added, 'repeat')}" if read > added else ""
        held = counted(total, "game")
        print(printable(f"Added {counted(added, 'game')}{repeats}. {book} holds {held}."))
