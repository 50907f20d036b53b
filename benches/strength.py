"""Scores beside measured times: `python -m benches.strength RESULT_FILE...`.

A match between different programs is fair only if both sides used about the same time, whatever
limits they were given. This prints what each side of a two-player Othello match really took.
"""

import sys
from pathlib import Path

from flipstakes import arena, othello
from flipstakes._matchfile.reader import Reader


def seconds_a_move(path):
    """For each player. Passes are nobody's thinking, and are left out."""
    total, count = [0, 0], [0, 0]
    with path.open("rb") as file:
        for record in Reader(file):
            board = othello.Board.from_moves(record.opening)
            for start, microseconds in zip(range(0, 128, 2), record.times_us, strict=False):
                if board.legal_moves() == [othello.PASS]:
                    board = board.play(othello.PASS)
                player = record.seats[board.turn is othello.Color.WHITE]
                total[player] += microseconds / 1e6
                count[player] += 1
                board = board.play(record.moves[start : start + 2])
    return [seconds / moves for seconds, moves in zip(total, count, strict=True)]


def main(paths):
    for path in map(Path, paths):
        standings = arena.read_results(path)
        (ours, theirs), times = standings.players, seconds_a_move(path)
        print(
            f"{ours.name} against {theirs.name}: {standings.games} games, "
            f"+{ours.wins} ={ours.draws} -{ours.losses}, "
            f"{ours.share:.1%} ± {ours.share_error:.1%}, "
            f"{times[0]:.3f} s and {times[1]:.3f} s a move"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
