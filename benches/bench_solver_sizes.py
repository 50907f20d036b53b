"""Tournament positions of several sizes, beside the first release. None was used in tuning."""

from collections.abc import Iterator

from benches.inputs import board_after, public_data, release_python
from benches.measure import Figure
from benches.solvers import Flipstakes, race
from flipstakes import othello

ROUNDS = 10
# The empty squares, how many positions of each a round has, and the most time that they may take.
SIZES = [((10,), 5000, 1), ((16,), 200, 1), ((20,), 20, 1), ((26, 27, 28), 1, 0.65)]


def positions(empties: int) -> Iterator[othello.Board]:
    """One from each game that gets so far, in the order of the files, the latest year first."""
    seen = set()
    for year in range(2023, 1976, -1):
        for game in othello.read_games(public_data(f"wthor/WTH_{year}.wtb")):
            board = board_after(game, 60 - empties)
            if game.board.empties < empties and board not in seen:
                seen.add(board)
                yield board


def figures() -> Iterator[Figure]:
    python = release_python()
    for sizes, count, most in SIZES:
        rounds: dict[str, list[othello.Board]] = {}
        for turn, empties in enumerate(sizes):
            boards = positions(empties)
            for number in range(ROUNDS):
                # Each size takes other games, so that no position follows from another.
                taken = [next(boards) for _ in range(count * len(sizes))]
                rounds[f"{empties} empty, round {number + 1}"] = taken[turn :: len(sizes)]
        ours, release = race({"ours": Flipstakes(), "release": Flipstakes(python)}, rounds).values()
        name = f"time / the release's, {' and '.join(map(str, sizes))} empty squares"
        yield Figure(name, ours.processor / release.processor, f"{ours}; {release}", at_most=most)
