"""`flipstakes othello puzzles`: endgames with one right move, as a file and as a sheet to print."""

import re
from collections import Counter
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from flipstakes import othello
from flipstakes._support.arguments import whole_number
from flipstakes._support.files import check_distinct, check_page_path
from flipstakes._support.text import counted, shorten
from flipstakes.cli.language import Lang
from flipstakes.cli.othello import options
from flipstakes.cli.othello.out_file import claimed_output, is_input
from flipstakes.cli.othello.position import BadGames, Encoding, SkipBad, read_games
from flipstakes.cli.output import JsonFlag, note, print_json, progress
from flipstakes.othello._internal import GRADES, MOST_ON_A_SHEET, PUZZLE_EMPTIES, puzzle_line

_WITHOUT_GAMES = 12


def command(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GAMES]",
            show_default=False,
            help="Files of games, folders, pasted text or -. Without any, the engine plays some.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a problem file, named *.obf.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a sheet to print.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only those that this player missed.")
    ] = None,
    empties: Annotated[
        str, typer.Option(metavar="RANGE", help="How many empty squares each has.")
    ] = "{}-{}".format(*PUZZLE_EMPTIES),
    count: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"Stop at so many. Without games, {_WITHOUT_GAMES}."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Varies the choice of puzzles.")] = 0,
    lang: Lang = None,
    force: options.Force = False,
    skip_bad: SkipBad = False,
    encoding: Encoding = None,
    as_json: JsonFlag = False,
) -> None:
    """Find endgames in which only one move keeps the win or the draw.

    Each is graded easy, medium or hard. Without --out or --html they go to standard output, a line
    each, with the exact score of every move. To play them, give the file to `flipstakes web`.

    Examples:
      flipstakes othello puzzles --html sheet.html
      flipstakes othello puzzles WTH_2023.wtb --count 1000 --out puzzles.obf
      flipstakes othello puzzles games.pgn --player Kim --empties 8-12
    """
    check_distinct(out=out, html=html)
    _check_outputs(out, html, inputs or [])
    most = count if count is None else whole_number("--count", count, 1, 10**9)
    most = most or (None if inputs else _WITHOUT_GAMES)
    if html and (most or 0) > MOST_ON_A_SHEET:
        raise ValueError(f"a sheet holds at most {MOST_ON_A_SHEET:,} puzzles; lower --count")
    most = most or (MOST_ON_A_SHEET + 1 if html else None)
    bad, sizes = BadGames(skip_bad), _range(empties)
    games = read_games(inputs, encoding, bad) if inputs else None
    found: list[othello.Problem] = []
    with claimed_output(out, force) as check, ExitStack() as outputs:

        def finish() -> None:
            if out:
                check()
                othello.write_puzzles(found, out)
            if html:
                othello.write_puzzles(found, html, lang=lang or "en")
            _report(found, bool(out or html), as_json)

        pending = othello.puzzles(games, empties=sizes, player=player, seed=seed)
        with progress("Puzzles", count) as show:
            for problem in islice(pending, most):
                if not found:
                    outputs.callback(finish)  # What was found is kept, even after Ctrl-C.
                if html and len(found) == MOST_ON_A_SHEET:
                    outputs.pop_all()
                    raise ValueError(f"a sheet holds at most {len(found):,} puzzles; add --count")
                found.append(problem)
                show(len(found))
    bad.report()
    if not found:
        whose = f" that {shorten(player)!r} missed" if player else ""
        raise ValueError(f"the games hold no puzzle{whose} with {empties} empty squares")


def _check_outputs(out: Path | None, html: Path | None, inputs: list[str]) -> None:
    if html:
        check_page_path(html)
        if html.suffix.lower() not in (".html", ".htm"):
            raise ValueError("--html must end in .html")
    if out and out.suffix.lower() != ".obf":
        raise ValueError("--out must end in .obf, which holds the answers; --html writes a sheet")
    if out and is_input(out, inputs):
        raise ValueError(f"{out} is also an input; choose another name")


def _range(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*(\d{1,3})(?:\s*[-\N{EN DASH}]\s*(\d{1,3}))?\s*", text)):
        raise ValueError(
            f"--empties must be a number or a range such as 6-14, not {shorten(text)!r}"
        )
    return int(found[1]), int(found[2] or found[1])


def _report(found: list[othello.Problem], is_written: bool, as_json: bool) -> None:
    if as_json:
        print_json({"puzzles": list(map(_fields, found))})
    elif not is_written:
        print("".join(map(puzzle_line, found)), end="")
    grades = Counter(each.grade for each in found)
    shares = ", ".join(f"{grades[grade]:,} {name.lower()}" for grade, name in GRADES.items())
    note(f"Found {counted(len(found), 'puzzle')}: {shares}.")


def _fields(problem: othello.Problem) -> dict[str, object]:
    return {
        "board": problem.board.to_text(),
        "score": problem.score,
        "move_scores": {str(move): score for move, score in problem.move_scores.items()},
        "grade": problem.grade,
        "source": problem.source,
    }
