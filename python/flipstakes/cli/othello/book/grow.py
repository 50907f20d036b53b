"""`flipstakes othello book grow`: lets an opening book deepen itself."""

from typing import Annotated

import typer

from flipstakes import othello
from flipstakes._support.text import counted, printable
from flipstakes.cli.othello import options
from flipstakes.cli.othello.book import DEFAULT_BOOK
from flipstakes.cli.othello.position import Encoding, Position, read_problems
from flipstakes.cli.output import JsonFlag, note, print_json, progress
from flipstakes.othello._internal import GROWTH_DEPTH, GROWTH_DISC_COST, GROWTH_HASH_MB


def command(
    position: Position = "",
    book: Annotated[
        str, typer.Option(metavar="FILE", help="The book to make or deepen.")
    ] = DEFAULT_BOOK.name,
    time: Annotated[float | None, typer.Option(metavar="SECONDS", help="How long to grow.")] = None,
    positions: Annotated[int | None, typer.Option(metavar="N", help="How many to add.")] = None,
    depth: Annotated[int, typer.Option(metavar="N", help="Of each search.")] = GROWTH_DEPTH,
    disc_cost: Annotated[
        int, typer.Option(metavar="MOVES", help="How much less a line grows for each disc lost.")
    ] = GROWTH_DISC_COST,
    jobs: options.Jobs = None,
    hash_mb: options.Hash = GROWTH_HASH_MB,
    weights: options.Weights = None,
    encoding: Encoding = None,
    as_json: JsonFlag = False,
) -> None:
    """Extend a book's best lines by search, from the start, a position or a file of them.

    Stop it at any moment: the same command goes on from there.

    Examples:
      flipstakes othello book grow --book book.sqlite --time 3600
      flipstakes othello book grow f5d6c3d3c4 --book book.sqlite --positions 500
      flipstakes othello book grow openings.txt --book book.sqlite --disc-cost 16 --time 600
    """
    engine = othello.Engine(hash_mb=hash_mb, weights=weights)
    unscored = 0
    try:
        with progress("Book", positions) as show:

            def on_rescore(done: int, total: int) -> None:
                nonlocal unscored
                unscored = total - done
                show(done, "scored again with these weights", total)

            added = othello.grow_book(
                book,
                time=time,
                positions=positions,
                board=(problem.board for problem in read_problems(position, encoding)),
                depth=depth,
                disc_cost=disc_cost,
                engine=engine,
                jobs=jobs,
                on_progress=lambda done: show(done, "positions added", positions),
                on_rescore=on_rescore,
            )
    except KeyboardInterrupt:
        note(f"Interrupted. The same command goes on from what {book} now holds.")
        raise
    if unscored:
        left = counted(unscored, "position")
        note(f"{book} grows once these weights have scored it. {left} remain; run this again.")
    with othello.Book(book) as grown:
        total = grown.positions
    if as_json:
        print_json({"added": added, "positions": total})
    else:
        held = counted(total, "position")
        print(printable(f"Added {counted(added, 'position')}. {book} holds {held}."))
