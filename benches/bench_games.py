"""Reviewing, reading and converting games."""

import tempfile
import time
from itertools import chain, cycle, islice
from pathlib import Path

import rust_reversi

from benches.inputs import public_data
from benches.measure import Figure, best_times, run_command
from flipstakes import othello

REVIEWED_GAMES = 3
CONVERTED_GAMES = 5_000


def wthor_files():
    return public_data("wthor").glob("*.wtb")


def latest_games():
    return othello.read_games(max(wthor_files()))


def seconds_afresh(engine, game, search):
    """Each position that offers a move, at the review's limits. Clearing the table is not timed."""
    seconds = 0.0
    for board in list(game.boards())[:-1]:
        engine.clear()
        began = time.perf_counter()
        search(board, depth=64 if board.empties <= 20 else 12)
        seconds += time.perf_counter() - began
    return seconds


def review_figures():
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
        yield Figure(f"review / {name} each position", seconds / reviewing, detail, at_least)


def read_all():
    return sum(1 for path in wthor_files() for _ in othello.read_games(path))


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


def reading_figure():
    games = [bytes(game.moves) for path in wthor_files() for game in othello.read_games(path)]
    ours, theirs = best_times(read_all, lambda: replay_all(games), rounds=3)
    detail = f"{ours:.2f} s and {theirs:.2f} s for {len(games):,} games"
    return Figure("reading WTHOR / replaying it with rust-reversi", theirs / ours, detail, 3)


def finding_figures():
    """A position that many games reach, and one that only a single game does."""
    rare = list(next(latest_games()).boards())[40]
    for name, position in (("a common", "f5d6c3d3c4"), ("a rare", rare)):

        def find(position=position):
            games = chain.from_iterable(map(othello.read_games, wthor_files()))
            return sum(1 for _ in othello.find_games(games, position=position))

        finding, reading = best_times(find, read_all)
        detail = f"{finding:.2f} s and {reading:.2f} s; {find():,} found"
        yield Figure(
            f"time to find {name} position / to read", finding / reading, detail, at_most=1.5
        )


def peak_megabytes(games, source, target):
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, f"in.{source}"), Path(folder, f"out.{target}")
        othello.write_games(islice(cycle(latest_games()), games), paths[0])
        return run_command("othello", "convert", *paths)[1]


def figures():
    yield from review_figures()
    yield reading_figure()
    yield from finding_figures()
    for formats in (("wtb", "pgn"), ("pgn", "wtb")):
        few, many = (peak_megabytes(count * CONVERTED_GAMES, *formats) for count in (1, 10))
        name = f"memory to convert ten times the games, {' to '.join(formats)}"
        yield Figure(name, many / few, f"{many:.0f} MB and {few:.0f} MB", at_most=2)


def test_review(benchmark):
    benchmark(othello.review, "f5d6c3d3c4f4f6f3e6e7")
