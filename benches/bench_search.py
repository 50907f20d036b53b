"""The engine: threads in the midgame, the cost of a call, and the time to a first move."""

import operator
import random
import time
from concurrent.futures import ThreadPoolExecutor

from benches.bench_startup import python
from benches.measure import Figure, best_times
from flipstakes import othello

DEPTH = 22
FIRST_MOVE = "from flipstakes import othello; othello.Engine().search(othello.Board(), depth=6)"


def played_position(seed, empties, level=5):
    """From a game that the engine plays against itself."""
    engine, board = othello.Engine(hash_mb=1, level=level, seed=seed), othello.Board()
    while board.empties > empties and not board.is_over():
        board = board.play(engine.search(board).move)
    return board


def random_position(rng, empties):
    board = othello.Board()
    while board.empties > empties and (moves := board.legal_moves()):
        board = board.play(rng.choice(moves))
    return board


def search_all(boards, depth, threads):
    engine = othello.Engine(threads)

    def work():
        for board in boards:
            engine.clear()
            engine.search(board, depth=depth)

    return work


def side_by_side(*works):
    def work():
        with ThreadPoolExecutor(len(works)) as pool:
            list(pool.map(operator.call, works))

    return work


def analysis_figure(boards, depth=14):
    engine = othello.Engine()

    def each_board(analyze):
        def work():
            for board in boards:
                engine.clear()
                analyze(board, depth=depth)

        return work

    def watch(board, depth):
        with engine.analysis(board, depth=depth) as analysis:
            return list(analysis)

    watched, plain = best_times(each_board(watch), each_board(engine.analyze))
    detail = f"{watched:.2f} s and {plain:.2f} s for {len(boards)} positions to depth {depth}"
    return Figure("time of an analysis / of analyze", watched / plain, detail, at_most=1.05)


def figures():
    boards = [played_position(seed, 44 - seed % 8) for seed in range(24)]
    yield analysis_figure(boards)
    alone, threaded, other = (search_all(boards, DEPTH, threads) for threads in (1, 2, 1))
    one, two, both = best_times(alone, threaded, side_by_side(alone, other), rounds=5)
    detail = f"{two:.2f} s and {one:.2f} s for {len(boards)} positions"
    yield Figure(f"speed to depth {DEPTH}, two threads / one", one / two, detail, at_least=1.65)
    yield Figure("  the machine's limit: two separate engines / one", 2 * one / both, "")

    rng, engine = random.Random(1), othello.Engine()
    boards = [random_position(rng, 10) for _ in range(100_000)]
    began = time.perf_counter()
    inside = sum(engine.solve(board).seconds for board in boards)
    outside = time.perf_counter() - began
    detail = f"{outside:.2f} s and {inside:.2f} s for {len(boards):,} with 10 empty squares"
    yield Figure("time of solves from Python / inside Rust", outside / inside, detail, at_most=1.5)

    ours, numpy = best_times(python("-c", FIRST_MOVE), python("-c", "import numpy"), rounds=10)
    detail = f"{ours * 1e3:.0f} ms, {numpy * 1e3:.0f} ms"
    yield Figure(
        "time from import to first move / of importing NumPy", ours / numpy, detail, at_most=2
    )


def test_midgame(benchmark):
    engine, board = othello.Engine(), played_position(1, 40)
    benchmark.pedantic(engine.search, (board,), {"depth": 14}, setup=engine.clear, rounds=20)


def test_endgame(benchmark):
    engine, board = othello.Engine(), played_position(1, 20)
    benchmark.pedantic(engine.solve, (board,), setup=engine.clear, rounds=10)
