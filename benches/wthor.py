"""Compares the engine with the scores that WTHOR stores for the position at 24 empty squares.

python -m benches.wthor solve 2000 WTH_2023.wtb     lists each of the first games that differs
python -m benches.wthor error 99999 WTH_202?.wtb    the mean error, with no search and at depth 8
"""

import statistics
import sys
from itertools import islice
from pathlib import Path

from flipstakes import othello

EMPTIES = 24
HEADER_BYTES, GAME_BYTES, SOLVED_SCORE_BYTE = 16, 68, 7


def solved_positions(paths):
    """Each game's name, its position, and the stored score for the side to move."""
    for path in map(Path, paths):
        stored = path.read_bytes()[HEADER_BYTES + SOLVED_SCORE_BYTE :: GAME_BYTES]
        for number, (game, black_discs) in enumerate(
            zip(othello.read_games(path), stored, strict=True), 1
        ):
            placed = [move for move in game.moves if move != othello.PASS]
            if len(placed) >= 60 - EMPTIES:
                board = othello.Board.from_moves(placed[: 60 - EMPTIES])
                sign = 1 if board.turn is othello.Color.BLACK else -1
                yield f"{path.name} game {number}", board, sign * (2 * black_discs - 64)


def solve(positions):
    engine, differing = othello.Engine(), 0
    for done, (name, board, stored) in enumerate(positions, 1):
        engine.clear()
        if (score := engine.solve(board).lower) != stored:
            differing += 1
            print(f"{name}: {board.to_text()} is {score:+}, stored {stored:+}")
        if done % 100 == 0 or done == len(positions):
            print(f"{done} solved, {differing} differ", flush=True)


def error(positions):
    engine = othello.Engine()
    estimates = {
        "no search": engine.evaluate,
        "depth 8": lambda at: engine.search(at, depth=8).score,
    }
    for label, estimate in estimates.items():
        misses = [estimate(board) - stored for _, board, stored in positions]
        mean, bias = statistics.fmean(map(abs, misses)), statistics.fmean(misses)
        print(f"{label}: mean error {mean:.2f} discs, bias {bias:+.2f}, {len(misses):,} positions")


if __name__ == "__main__":
    job, count, *files = sys.argv[1:]
    {"solve": solve, "error": error}[job](list(islice(solved_positions(files), int(count))))
