"""`flipstakes othello analyze`: the score of every legal move."""

from typing import Annotated

import typer

from flipstakes import othello
from flipstakes._support.arguments import whole_number
from flipstakes.cli.othello import options
from flipstakes.cli.othello.position import (
    BadGames,
    GameNumber,
    Position,
    pick_game,
    read_games,
    read_position,
)
from flipstakes.cli.output import JsonFlag, print_json, print_table, progress

_MOVES_OF_A_LINE = 12


def command(
    position: Position = "",
    game: GameNumber = None,
    move: Annotated[
        int | None,
        typer.Option(metavar="N", help="The position before this move, as a review numbers it."),
    ] = None,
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
      flipstakes othello analyze games.pgn --game 7 --move 31
    """
    board = _board(position, game, move)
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


def _board(position: str, number: int | None, move: int | None) -> othello.Board:
    if number is None and move is None:
        return read_position(position, if_several="; --game picks one of several games")
    games = read_games([position], BadGames(skip=None))
    game = pick_game(games, 1 if number is None else number)
    if number is None and next(games, None):
        raise ValueError("the input holds several games; choose one with --game")
    if move is None:
        return game.board
    # Of a position and the one after its pass, the later stays.
    before = {game.start.empties - board.empties + 1: board for board in game.boards()}
    return before[whole_number("--move", move, 1, len(before))]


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
