"""How far estimates lie from the scores that WTHOR stores for 24 empty squares."""

from statistics import fmean

from benches.inputs import solved_positions
from benches.measure import Figure
from flipstakes import othello


def figures():
    engine, positions = othello.Engine(), list(solved_positions(range(2020, 2024)))
    estimates = {
        "with no search": engine.evaluate,
        "at depth 8": lambda board: engine.search(board, depth=8).score,
    }
    for label, estimate in estimates.items():
        misses = [estimate(board) - stored for _, board, stored in positions]
        detail = f"bias {fmean(misses):+.2f}, {len(misses):,} positions"
        yield Figure(f"mean error in discs, {label}", fmean(map(abs, misses)), detail)
