"""`flipstakes othello convert`: games from any format into another."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from flipstakes._support.text import counted
from flipstakes.cli.othello import options
from flipstakes.cli.othello.out_file import claimed_output, keeping_input, write_output
from flipstakes.cli.othello.position import BadGames, Encoding, Games, SkipBad, read_games
from flipstakes.cli.output import JsonFlag, note, print_json, progress
from flipstakes.othello._internal import FORMATS, format_for, looks_like_moves


def command(
    inputs: Games,
    out: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The output, if not the last argument."),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help=f"One of {', '.join(FORMATS)}."),
    ] = None,
    force: options.Force = False,
    skip_bad: SkipBad = False,
    encoding: Encoding = None,
    as_json: JsonFlag = False,
) -> None:
    """Write games in another format, which the output's suffix or --to names.

    The last of several arguments is the output. With just one, or - as the output, the games go to
    standard output. A file is written whole or not at all, and replaces another only with --force.
    A warning lists the headers, notes and variations that the format cannot hold.

    Examples:
      flipstakes othello convert WTH_2023.wtb games.pgn
      flipstakes othello convert *.ggf --out all.sgf --skip-bad
      flipstakes othello convert "1. F5 f4 2. F3 g4" --to ggf
    """
    if out is None and len(inputs) > 1:
        *inputs, out = inputs
        _check_not_an_input(Path(out), inputs)
    path = None if out in (None, "-") else Path(out or "")
    format = format_for(path, to or (None if path else "transcript"))
    if as_json and not path:
        raise ValueError("--json needs an output file, as the games would go to standard output")
    if format == "wthor" and not path and sys.stdout.isatty():
        raise ValueError("WTHOR is a binary format; name an output file")
    bad = BadGames(skip_bad)
    with (
        keeping_input(path, inputs, skip_bad=skip_bad),
        claimed_output(path, force) as check,
        progress("Games") if path else nullcontext(None) as show,
    ):
        games = read_games(inputs, encoding, bad, show)
        count = write_output(games, path, check, format=format, on_error=bad)
    bad.report()
    if as_json:
        print_json({"games": count, "skipped": bad.count, "format": format})
    elif path:
        note(f"Wrote {counted(count, 'game')} to {path}.")


def _check_not_an_input(out: Path, inputs: list[str]) -> None:
    """`convert *.pgn` or `convert games/*` must not write over the last file, even with --force."""
    if out.is_file() and (len(inputs) > 1 or out.suffix.lower() == Path(inputs[0]).suffix.lower()):
        raise ValueError(f"{out} exists and looks like one more input; name the output with --out")
    if not out.suffix and looks_like_moves(str(out)):
        raise ValueError(f"{out} looks like one more game; name the output with --out")
