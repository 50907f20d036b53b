"""What benchmarks need from outside the repository: public data, and other people's engines."""

import os
import tomllib
from pathlib import Path

from flipstakes import othello

BESIDE_CHECKOUT = Path(__file__).resolve().parents[2] / "shared" / "data"
WTHOR_EMPTIES = 24
HEADER_BYTES, GAME_BYTES, SOLVED_SCORE_BYTE = 16, 68, 7


class MissingInputError(Exception):
    """The rest of a topic cannot be measured here."""


def public_data(name):
    path = Path(os.environ.get("FLIPSTAKES_TEST_DATA", BESIDE_CHECKOUT)) / name
    if not path.exists():
        raise MissingInputError(f"there is no {name} in the folder that FLIPSTAKES_TEST_DATA names")
    return path


def peers(table):
    if "FLIPSTAKES_PEERS" not in os.environ:
        raise MissingInputError("FLIPSTAKES_PEERS names no file of other engines")
    path = Path(os.environ["FLIPSTAKES_PEERS"])
    return tomllib.loads(path.read_text(encoding="utf-8")).get(table, {})


def release_python():
    if "release" not in (solvers := peers("solvers")):
        raise MissingInputError("the file of peers names no release")
    return solvers["release"]


def ffo_suite():
    """FFO 40 to 59 as rounds of one position each, and their published scores."""
    problems = enumerate(othello.read_problems(public_data("obf/fforum-40-59.obf")), 40)
    named = {f"FFO {number}": problem for number, problem in problems}
    boards = {name: [problem.board] for name, problem in named.items()}
    return boards, {name: [problem.score] for name, problem in named.items()}


def board_after(game, moves):
    """The position after so many moves, not counting passes, or the last one of a shorter game."""
    return othello.Board.from_moves(game.transcript()[: 2 * moves])


def solved_positions(years):
    """Each WTHOR game's name, its position at 24 empty squares, and the score stored for that."""
    for path in (public_data(f"wthor/WTH_{year}.wtb") for year in years):
        stored = path.read_bytes()[HEADER_BYTES + SOLVED_SCORE_BYTE :: GAME_BYTES]
        games = zip(othello.read_games(path), stored, strict=True)
        for number, (game, black_discs) in enumerate(games, 1):
            board = board_after(game, 60 - WTHOR_EMPTIES)
            if board.empties == WTHOR_EMPTIES:
                sign = 1 if board.turn is othello.Color.BLACK else -1
                yield f"{path.name} game {number}", board, sign * (2 * black_discs - 64)
