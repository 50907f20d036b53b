"""`flipstakes othello book show`: what a book knows of a position."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import othello
from flipstakes.cli.othello.book import DEFAULT_BOOK
from flipstakes.cli.othello.move_counts import MOVE_HEADER, move_cells, move_json
from flipstakes.cli.othello.position import Position, board_json, print_board, read_position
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
        print_json({**board_json(board), "moves": list(map(move_json, moves))})
        return
    print_board(board)
    if moves:
        print_table([*MOVE_HEADER, "Score"], ([*move_cells(each), _score(each)] for each in moves))
    else:
        print("The book has no move here.")


def _score(each: othello.BookMove) -> str:
    return "-" if each.score is None else f"{each.score:+z.2f}"
