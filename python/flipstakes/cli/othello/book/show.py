"""`flipstakes othello book show`: what a book knows of a position."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from flipstakes import othello
from flipstakes.cli.othello.book import DEFAULT_BOOK
from flipstakes.cli.othello.position import Position, read_position
from flipstakes.cli.output import JsonFlag, print_json, print_table


def command(
    position: Position = "",
    book: Annotated[Path, typer.Option(metavar="FILE", help="The book to read.")] = DEFAULT_BOOK,
    as_json: JsonFlag = False,
) -> None:
    """Show each move's games, results and engine score, for the side to move.

    Examples:
      flipstakes othello book show f5d6c3 --book book.sqlite
    """
    board = read_position(position)
    with othello.Book(book) as opened:
        moves = opened.moves(board)
    if as_json:
        found = [asdict(each) | {"move": str(each.move)} for each in moves]
        print_json({"board": board.to_text(), "moves": found})
        return
    print(board, end="\n\n")
    if moves:
        print_table(
            ["Move", "Games", "Wins", "Draws", "Losses", "Points", "Score"], map(_row, moves)
        )
    else:
        print("The book has no move here.")


def _row(each: othello.BookMove) -> list[object]:
    decided = each.wins + each.draws + each.losses
    points = f"{(each.wins + each.draws / 2) / decided:.0%}" if decided else "-"
    counts = (f"{count:,}" for count in (each.games, each.wins, each.draws, each.losses))
    return [each.move, *counts, points, "-" if each.score is None else f"{each.score:+z.2f}"]
