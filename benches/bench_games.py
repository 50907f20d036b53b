"""Reviewing, reading and converting games. They read the folder in FLIPSTAKES_TEST_DATA."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import rust_reversi

from benches.measure import Ratio, best_times
from flipstakes import othello

BESIDE_CHECKOUT = Path(__file__).resolve().parents[2] / "shared" / "data"
WTHOR = Path(os.environ.get("FLIPSTAKES_TEST_DATA", BESIDE_CHECKOUT)) / "wthor"
REVIEWED_GAMES = 3
CONVERTED_GAMES = 5_000
# A child's own high-water mark: `getrusage` would start from that of this process.
PEAK_OF_COMMAND = (
    "import sys; from flipstakes.cli.app import run; assert not run(sys.argv[1:]);"
    "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
)


def latest_games():
    return othello.read_games(max(WTHOR.glob("*.wtb")))


def seconds_afresh(engine, game, search):
    """Each position that offers a move, at the review's limits. Clearing the table is not timed."""
    seconds = 0.0
    for board in list(game.boards())[:-1]:
        engine.clear()
        began = time.perf_counter()
        search(board, depth=64 if board.empties <= 20 else 12)
        seconds += time.perf_counter() - began
    return seconds


def review_ratios():
    engine = othello.Engine()
    engine.search(othello.Board(), depth=1)  # loads the weights
    reviewing = analysing = searching = 0.0
    for game in islice(latest_games(), REVIEWED_GAMES):
        reviewing += best_times(lambda game=game: othello.review(game), rounds=1)[0]
        analysing += seconds_afresh(engine, game, engine.analyze)
        searching += seconds_afresh(engine, game, engine.search)
    for name, seconds, at_least in (
        ("analysing", analysing, 1.5),
        ("finding only the best move of", searching, None),
    ):
        detail = f"{reviewing / REVIEWED_GAMES:.2f} s and {seconds / REVIEWED_GAMES:.2f} s a game"
        yield Ratio(f"review / {name} each position", seconds / reviewing, detail, at_least)


def read_all():
    return sum(1 for path in WTHOR.glob("*.wtb") for _ in othello.read_games(path))


def replay_all(games):
    """Its moves are ready in memory, with the passes known."""
    for moves in games:
        board = rust_reversi.Board()
        play = board.do_move
        for move in moves:
            if move == 64:
                board.do_pass()
            else:
                play(move)


def reading_ratio():
    games = [bytes(game.moves) for path in WTHOR.glob("*.wtb") for game in othello.read_games(path)]
    ours, theirs = best_times(read_all, lambda: replay_all(games), rounds=3)
    detail = f"{ours:.2f} s and {theirs:.2f} s for {len(games):,} games"
    return Ratio("reading WTHOR / replaying it with rust-reversi", theirs / ours, detail, 3)


def peak_megabytes(games, source, target):
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, f"in.{source}"), Path(folder, f"out.{target}")
        othello.write_games(islice(cycle(latest_games()), games), paths[0])
        command = [sys.executable, "-c", PEAK_OF_COMMAND, "othello", "convert", *paths]
        return int(subprocess.run(command, capture_output=True, check=True).stdout) / 1024


def ratios():
    if not WTHOR.is_dir():
        print(f"  skipped: there is no {WTHOR}; FLIPSTAKES_TEST_DATA names the folder above it")
        return
    yield from review_ratios()
    yield reading_ratio()
    for formats in (("wtb", "pgn"), ("pgn", "wtb")):
        few, many = (peak_megabytes(count * CONVERTED_GAMES, *formats) for count in (1, 10))
        name = f"memory to convert ten times the games, {' to '.join(formats)}"
        yield Ratio(name, many / few, f"{many:.0f} MB and {few:.0f} MB", at_most=2)


def test_review(benchmark):
    benchmark(othello.review, "f5d6c3d3c4f4f6f3e6e7")
