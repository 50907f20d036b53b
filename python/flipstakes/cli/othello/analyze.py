"""`flipstakes othello analyze`: the score of every legal move."""

from typing import Annotated

import typer

from flipstakes import othello
from flipstakes.cli.othello import options
from flipstakes.cli.othello.position import (
    Encoding,
    GameNumber,
    MoveNumber,
    Position,
    board_json,
    print_board,
    read_game,
    read_position,
)
from flipstakes.cli.output import JsonFlag, print_json, print_table, progress
from flipstakes.cli.streams import prints_to_stderr
from flipstakes.othello._internal import HASH_MB, RESULT_HEADER, result_cells


def command(
    position: Position = "",
    game: GameNumber = None,
    move: MoveNumber = None,
    depth: options.Depth = None,
    time: options.Time = None,
    nodes: options.Nodes = None,
    best: Annotated[int | None, typer.Option(metavar="N", help="Only the best N moves.")] = None,
    selective: Annotated[bool, typer.Option(help="Prune by estimate.")] = True,
    player: options.EnginePlayer = None,
    threads: options.Threads = 1,
    hash_mb: options.Hash = HASH_MB,
    weights: options.Weights = None,
    encoding: Encoding = None,
    as_json: JsonFlag = False,
) -> None:
    """Score every legal move, best first, in discs for the side to move.

    With no limit, the depth is 12.

    Examples:
      flipstakes othello analyze f5d6c3 --depth 14
      flipstakes othello analyze game.txt --time 5 --best 3 --json
      flipstakes othello analyze games.pgn --game 7 --move 31
      flipstakes othello analyze f5d6 --engine "nboard='./ntest x' dir=ntest depth=14"
    """
    board = _board(position, encoding, game, move)
    othello.Limit(depth, time, nodes)  # refuses bad limits before a program starts
    engine, own = options.open_engine(player, threads, hash_mb, weights)
    limit = othello.Limit(
        depth or own.depth, own.time if time is None else time, nodes or own.nodes
    )
    with engine, prints_to_stderr(), progress("Depth", limit.depth) as show:

        def on_depth(found: list[othello.SearchResult]) -> None:
            show(found[0].depth, "{} {}".format(*result_cells(found[0])))

        results = engine.analyze(board, limit, best=best, selective=selective, on_depth=on_depth)
    if as_json:
        print_json({**board_json(board), "results": [each.to_dict() for each in results]})
        return
    print_board(board)
    print_table(RESULT_HEADER, map(result_cells, results), "<>><")


def _board(
    position: str, encoding: str | None, number: int | None, move: int | None
) -> othello.Board:
    if number is None and move is None:
        return read_position(position, encoding, if_several="; --game picks one of several games")
    return read_game(position, encoding, number, move).board
