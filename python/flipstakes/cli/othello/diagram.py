"""`flipstakes othello diagram`: a position, or a game with its moves numbered, as SVG."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import othello
from flipstakes._support.files import write_text
from flipstakes.cli.language import Lang
from flipstakes.cli.othello import options
from flipstakes.cli.othello.out_file import claimed_output
from flipstakes.cli.othello.position import Encoding, GameNumber, MoveNumber, Position, read_game


def command(
    given: Position,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An .svg file, or else standard output.")
    ] = None,
    style: Annotated[
        str, typer.Option(metavar="NAME", help="color, or print for black and white.")
    ] = "color",
    position: Annotated[
        bool, typer.Option("--position", help="A game's last position, and not its moves.")
    ] = False,
    game: GameNumber = None,
    move: MoveNumber = None,
    lang: Lang = None,
    force: options.Force = False,
    encoding: Encoding = None,
) -> None:
    """Draw a position with its side to move, or the numbered diagram of a game.

    A numbered diagram shows each disc in the colour that played it. --move and --position draw
    one position of a game instead.

    Examples:
      flipstakes othello diagram f5d6c3d3c4 --out tiger.svg
      flipstakes othello diagram game.txt --move 41 --style print --out problem.svg
    """
    if out and out.suffix.lower() != ".svg":
        raise ValueError("--out must end in .svg")
    record = read_game(given, encoding, game, move)
    is_game = record.moves and move is None and not position
    picture = othello.svg(record if is_game else record.board, style=style, lang=lang or "en")
    with claimed_output(out, force):
        if out:
            write_text(out, f"{picture}\n")
        else:
            print(picture)
