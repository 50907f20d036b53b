"""`flipstakes othello book grow`: lets an opening book deepen itself."""

from typing import Annotated

import typer

from flipstakes import othello
from flipstakes._support.text import counted, printable
from flipstakes.cli.othello import options
from flipstakes.cli.othello.book import DEFAULT_BOOK
from flipstakes.cli.othello.position import Position, read_position
from flipstakes.cli.output import JsonFlag, print_json, progress
from flipstakes.othello._internal import GROWTH_DEPTH, GROWTH_HASH_MB


def command(
    position: Position = "",
    book: Annotated[
        str, typer.Option(metavar="FILE", help="The book to make or deepen.")
    ] = DEFAULT_BOOK.name,
    time: Annotated[float | None, typer.Option(metavar="SECONDS", help="How long to grow.")] = None,
    positions: Annotated[int | None, typer.Option(metavar="N", help="How many to add.")] = None,
    depth: Annotated[int, typer.Option(metavar="N", help="Of each search.")] = GROWTH_DEPTH,
    jobs: options.Jobs = None,
    hash_mb: options.Hash = GROWTH_HASH_MB,
    weights: options.Weights = None,
    as_json: JsonFlag = False,
) -> None:
    """Extend a book's best lines by search, from the start or from a position.

    Stop it at any moment: the same command goes on from there.

    Examples:
      flipstakes othello book grow --book book.sqlite --time 3600
      flipstakes othello book grow f5d6c3d3c4 --book book.sqlite --positions 500
    """
    board, engine = read_position(position), othello.Engine(hash_mb=hash_mb, weights=weights)
    with progress("Book", positions) as show:
        added = othello.grow_book(
            book,
            time=time,
            positions=positions,
            board=board,
            depth=depth,
            engine=engine,
            jobs=jobs,
            on_progress=lambda done: show(done, "positions added"),
        )
    with othello.Book(book) as grown:
        total = grown.positions
    if as_json:
        print_json({"added": added, "positions": total})
    else:
        print(printable(f"Added {counted(added, 'position')}. {book} holds {total:,}."))
