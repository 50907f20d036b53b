"""Matches against other engines, from the XOT openings.

Such a match is fair only if both sides used about the same time, whatever limits they were given,
so each score stands beside the time that each side really took.
"""

import os

from benches.inputs import peers, peers_file, public_data
from benches.measure import Figure
from flipstakes import arena, othello
from flipstakes._matchfile.reader import Reader

GAMES = 400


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


def figures():
    openings = public_data("openings/xot-large.txt")
    for name, entry in peers("matches").items():
        # Stored beside the file of peers, so that a stopped run resumes.
        path = peers_file().with_name(f"{name}.jsonl")
        players = {"Flipstakes": entry["ours"], name: entry["theirs"]}
        standings = arena.match(
            players, games=GAMES, openings=openings, seed=1, out=path, jobs=os.cpu_count()
        )
        (ours, theirs), times = standings.players, seconds_a_move(path)
        detail = (
            f"± {100 * ours.share_error:.1f}, +{ours.wins} ={ours.draws} -{ours.losses}, "
            f"{ours.mean_score:+.1f} discs, {times[0]:.3f} s and {times[1]:.3f} s a move, "
            f"{sum(ours.faults.values())} and {sum(theirs.faults.values())} forfeits"
        )
        yield Figure(f"% scored against {name}", 100 * ours.share, detail)
