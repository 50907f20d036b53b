"""`flipstakes othello analyze`: the score of every legal move."""

from typing import Annotated

import typer

from flipstakes import othello
from flipstakes.cli.othello import options
from flipstakes.cli.othello.position import Position, read_position
from flipstakes.cli.output import JsonFlag, print_json, print_table, progress

_MOVES_OF_A_LINE = 12


def command(
    position: Position = "",
    depth: options.Depth = None,
    time: options.Time = None,
    nodes: options.Nodes = None,
    best: Annotated[int | None, typer.Option(metavar="N", help="Only the best N moves.")] = None,
    selective: Annotated[bool, typer.Option(help="Prune by estimate.")] = True,
    threads: options.Threads = 1,
    hash_mb: options.Hash = 64,
    weights: options.Weights = None,
    as_json: JsonFlag = False,
) -> None:
    """Score every legal move, best first, in discs for the side to move.

    With no limit, the depth is 12.

    Examples:
      flipstakes othello analyze f5d6c3 --depth 14
      flipstakes othello analyze game.txt --time 5 --best 3 --json
    """
    board = read_position(position)
    engine = othello.Engine(threads, hash_mb, weights=weights)
    with progress("Depth", depth) as show:
        results = engine.analyze(
            board,
            best=best,
            depth=depth,
            time=time,
            nodes=nodes,
            selective=selective,
            on_depth=lambda found: show(found[0].depth, f"{found[0].move} {_score(found[0])}"),
        )
    if as_json:
        print_json({"board": board.to_text(), "results": list(map(result_json, results))})
        return
    print(board, end="\n\n")
    rows = [
        (each.move or "-", _score(each), "exact" if each.exact else each.depth, _line(each))
        for each in results
    ]
    print_table(["Move", "Score", "Depth", "Line"], rows, "<>><")


def result_json(result: othello.SearchResult) -> dict[str, object]:
    numbers = ("score", "exact", "lower", "upper", "depth", "nodes", "seconds")
    return {
        "move": result.move and str(result.move),
        **{name: getattr(result, name) for name in numbers},
        "pv": list(map(str, result.pv)),
    }


def _score(result: othello.SearchResult) -> str:
    return f"{result.score:+.{0 if result.exact else 2}f}"


def _line(result: othello.SearchResult) -> str:
    return " ".join(map(str, result.pv[:_MOVES_OF_A_LINE]))
