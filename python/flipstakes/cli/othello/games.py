"""`flipstakes othello games`: finds games in a collection."""

import csv
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from rich.cells import cell_len

from flipstakes import othello
from flipstakes._support.spool import Spool
from flipstakes._support.text import counted, printable
from flipstakes.cli.othello import options
from flipstakes.cli.othello.move_counts import MOVE_HEADER, move_cells, move_json
from flipstakes.cli.othello.out_file import claimed_output, keeping_input, write_output
from flipstakes.cli.othello.position import (
    BadGames,
    Encoding,
    Games,
    SkipBad,
    read_games,
    read_position,
)
from flipstakes.cli.output import JsonFlag, note, print_long_json, print_table, progress
from flipstakes.othello._internal import TREE_LEAST, TREE_MOVES, MoveTally, format_for

_WIDTHS = {"Date": 10, "Black": 19, "White": 19, "Result": 6, "Event": 25}
_USUAL_START = othello.Board().to_text()

Name = Annotated[str | None, typer.Option(metavar="NAME", help="Words of the name, in any case.")]


def command(
    inputs: Games,
    player: Name = None,
    color: Annotated[
        Literal["black", "white"] | None,
        typer.Option("--color", "--colour", case_sensitive=False, help="The player's side."),
    ] = None,
    opponent: Name = None,
    event: Name = None,
    years: Annotated[
        str | None, typer.Option(metavar="SPAN", help="Such as 2023, 2020-2023 or 2020-.")
    ] = None,
    position: Annotated[
        str | None,
        typer.Option(
            "--position", metavar="POSITION", help="Games that reach it, and their moves there."
        ),
    ] = None,
    last: Annotated[int | None, typer.Option(metavar="N", help="Only the latest N.")] = None,
    tree: Annotated[
        bool, typer.Option("--tree", help="Give their openings as one game with variations.")
    ] = False,
    moves: Annotated[
        int, typer.Option(metavar="N", help="How many moves of each game the tree takes.")
    ] = TREE_MOVES,
    least: Annotated[
        int, typer.Option(metavar="N", help="The fewest games that put a move in the tree.")
    ] = TREE_LEAST,
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the games here; - prints them as PGN.")
    ] = None,
    force: options.Force = False,
    skip_bad: SkipBad = False,
    encoding: Encoding = None,
    as_json: JsonFlag = False,
) -> None:
    """Find games by player, event, year or position.

    It lists the games, or with --position the moves that they play there and how those fared. A
    position is found however it is turned, and by whatever order of moves.

    Examples:
      flipstakes othello games mine.pgn --player ann --last 20 --out recent.pgn
      flipstakes othello games WTH_*.wtb --position f5d6c3d3c4 --years 2015-
      flipstakes othello games archive/ --player bo --color white --tree --out prep.pgn
    """
    if not tree and (moves, least) != (TREE_MOVES, TREE_LEAST):
        raise ValueError("--moves and --least shape a tree, so they need --tree")
    if tree and (player or opponent) and not color:
        raise ValueError("a player's tree is for one side; add --color black or --color white")
    out = out or ("-" if tree else None)
    path = None if out in (None, "-") else Path(out or "")
    format = format_for(path, None if path else "pgn")
    if as_json and out == "-":
        raise ValueError("--json needs an output file, as the games would go to standard output")
    board = None if position is None else read_position(position, encoding)
    conditions: dict[str, Any] = {"player": player, "color": color, "opponent": opponent}
    conditions |= {"event": event, "years": years, "position": board, "last": last}
    tally = None if board is None else MoveTally(board, player, opponent)
    is_personal = (player, opponent) != (None, None)
    bad, count = BadGames(skip_bad), 0
    listing: Spool[tuple[dict[str, str], str, str]] = Spool()  # A bad game leaves no half a list.

    def listed(games: Iterable[othello.Game]) -> Iterator[othello.Game]:
        nonlocal count
        for game in games:
            count += 1
            if tally:
                tally.add(game)
            if as_json or not (tally or out):
                listing.append((dict(game.headers), game.start.to_text(), game.transcript()))
            yield game

    with (
        keeping_input(path, inputs, skip_bad=skip_bad, tree=tree, **conditions),
        claimed_output(path, force) as check,
        progress("Games") as show,
    ):
        found = othello.find_games(
            read_games(inputs, encoding, bad, show, may_be_empty=True), **conditions
        )
        if out and (first := next(found, None)):
            wanted: Iterable[othello.Game] = listed(chain([first], found))
            if tree:
                wanted = [_tree(wanted, moves, least)]
            write_output(wanted, path, check, format=format, on_error=bad)
        else:
            for _ in listed(found):
                pass
    bad.report()
    if as_json:
        more = {"moves": list(map(move_json, tally.moves()))} if tally else {}
        if tally and is_personal:
            more["opponent_moves"] = list(map(move_json, tally.opponent_moves()))
        games = (dict(zip(("headers", "start", "moves"), each, strict=True)) for each in listing)
        print_long_json("games", games, count=count, skipped=bad.count, **more)
        return
    if tally and out != "-":
        print(board)
        tables = {"": tally.moves()}
        if is_personal:
            own = player or f"the opponents of {opponent}"
            other = opponent or f"the opponents of {player}"
            tables = {f"Moves by {own}:": tally.moves()}
            if replies := tally.opponent_moves():
                tables[f"Moves by {other}:"] = replies
        for title, counts in tables.items():
            print(f"\n{printable(title)}" if title else "")
            print_table(MOVE_HEADER, map(move_cells, counts))
    elif listing:
        _print_row(list(_WIDTHS), "Moves")
        for headers, start, line in listing:
            shown = line if line and start == _USUAL_START else f"{start} {line}"
            _print_row([headers.get(name, "") for name in _WIDTHS], shown)
    where = f", now {'a tree ' * tree}in {path}" if count else f", so {path} was not written"
    note(f"Found {counted(count, 'game')}{where if path else ''}.")


def _tree(games: Iterable[othello.Game], moves: int, least: int) -> othello.Game:
    if not (tree := othello.opening_tree(games, moves, least)).moves:
        raise ValueError(f"no first move was played in {counted(least, 'game')}; lower --least")
    return tree


def _print_row(headers: list[str], moves: str) -> None:
    """Aligned for people, and CSV all the same, so that other commands can read the list."""
    texts = zip(map(printable, headers), _WIDTHS.values(), strict=True)
    cells = [text + " " * (width + 1 - cell_len(text)) for text, width in texts]
    csv.writer(sys.stdout, delimiter="|", lineterminator="\n").writerow([*cells, moves])
