"""The long matches of benchmarks, which resume if `FLIPSTAKES_BENCH_RESULTS` names a folder."""

import contextlib
import json
import os
import statistics
import tempfile
from pathlib import Path

from flipstakes import arena, othello
from flipstakes._matchfile.reader import Reader


@contextlib.contextmanager
def result_file(name):
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(os.environ.get("FLIPSTAKES_BENCH_RESULTS", scratch)) / f"{name}.jsonl"


def measured(name, measure, games):
    """What `measure` gives for each game's number, for games that are not part of a match."""
    with result_file(name) as path, path.open("a+", buffering=1) as file:
        file.seek(0)
        found = [json.loads(line) for line in file]
        for number in range(len(found), games):
            found.append(measure(number))
            file.write(json.dumps(found[-1]) + "\n")
    return found[:games]


def played(name, players, **options):
    """The standings, and the games' records. One game runs on each core."""
    jobs = int(os.environ.get("FLIPSTAKES_BENCH_JOBS", os.cpu_count()))
    with result_file(name) as path:
        standings = arena.match(players, out=path, jobs=jobs, **{"seed": 1, **options})
        with path.open(encoding="utf-8") as file:
            return standings, list(Reader(file))


def seconds_a_move(records):
    """For each player of Othello. Passes are nobody's thinking, and are left out."""
    total, count = [0, 0], [0, 0]
    for record in records:
        board = othello.Board.from_moves(record.opening)
        for start, microseconds in zip(range(0, 128, 2), record.times_us, strict=False):
            if board.legal_moves() == [othello.PASS]:
                board = board.play(othello.PASS)
            player = record.seats[board.turn is othello.Color.WHITE]
            total[player] += microseconds / 1e6
            count[player] += 1
            board = board.play(record.moves[start : start + 2])
    return [seconds / moves for seconds, moves in zip(total, count, strict=True)]


def disc_error(records):
    """Half the 95% interval of the first player's mean score, from the pairs of games."""
    pairs = {}
    for record in records:
        if record.reason == "finished":
            pairs.setdefault(record.number // 2, []).append(record.scores[record.seats.index(0)])
    means = [statistics.mean(scores) for scores in pairs.values()]
    return 1.96 * statistics.stdev(means) / len(means) ** 0.5


def summary(standings, records):
    """Of an Othello match, for its first player."""
    (ours, theirs), times = standings.players, seconds_a_move(records)
    return (
        f"± {100 * ours.share_error:.1f}, +{ours.wins} ={ours.draws} -{ours.losses}, "
        f"{ours.mean_score:+.2f} ± {disc_error(records):.2f} discs, "
        f"{times[0]:.3f} s and {times[1]:.3f} s a move, "
        f"{sum(ours.faults.values())} and {sum(theirs.faults.values())} forfeits"
    )
