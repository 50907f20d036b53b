"""`flipstakes othello book show`: what a book knows of a position."""

from typing import Annotated

import typer

from flipstakes import othello
from flipstakes.cli.othello.book import DEFAULT_BOOK
from flipstakes.cli.othello.move_counts import MOVE_HEADER, move_cells, move_json
from flipstakes.cli.othello.position import (
    Encoding,
    Position,
    board_json,
    print_board,
    read_position,
)
from flipstakes.cli.output import JsonFlag, print_json, print_table
from flipstakes.othello._internal import book_path


def command(
    position: Position = "",
    book: Annotated[
        str, typer.Option(metavar="FILE", help="The book to read, or builtin.")
    ] = DEFAULT_BOOK.name,
    encoding: Encoding = None,
    as_json: JsonFlag = False,
) -> None:
    """Show each move's games, results and engine score, for the side to move.

    Examples:
      flipstakes othello book show f5d6c3 --book book.sqlite
      flipstakes othello book show f5d6c3 --book builtin
    """
    board = read_position(position, encoding)
    with othello.Book(book_path(book)) as opened:
        moves = opened.moves(board)
    if as_json:
        print_json({**board_json(board), "moves": list(map(move_json, moves))})
        return
    print_board(board)
    if moves and not moves[0].games:
        print_table(["Move", "Score"], ([each.move, _score(each)] for each in moves))
    elif moves:
        print_table([*MOVE_HEADER, "Score"], ([*move_cells(each), _score(each)] for each in moves))
    else:
        print("The book has no move here.")


def _score(each: othello.BookMove) -> str:
    return "-" if each.score is None else f"{each.score:+z.2f}"
