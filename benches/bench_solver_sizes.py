"""Tournament positions of several sizes, beside the release and Edax. None was used in tuning."""

from collections.abc import Iterator

from benches.inputs import board_after, public_data
from benches.measure import Figure
from benches.solvers import race, with_peers
from flipstakes import othello

ROUNDS = 10
EDAX_EMPTIES = range(14, 21)
# The empty squares, how many positions of each a round has, and the most time that they may take.
SIZES = [
    ((10,), 5000, 1),
    ((14,), 500, 0.8),
    ((16,), 200, 0.8),
    ((18,), 60, 0.8),
    ((20,), 20, 0.8),
    ((26, 27, 28), 1, 0.8),
]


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
    for sizes, count, most in SIZES:
        rounds: dict[str, list[othello.Board]] = {}
        for turn, empties in enumerate(sizes):
            boards = positions(empties)
            for number in range(ROUNDS):
                # Each size takes other games, so that no position follows from another.
                taken = [next(boards) for _ in range(count * len(sizes))]
                rounds[f"{empties} empty, round {number + 1}"] = taken[turn :: len(sizes)]
        solvers = with_peers(min(sizes))
        # The suite compares large problems with Edax, and tiny ones would time its printing.
        if sizes[0] not in EDAX_EMPTIES:
            solvers.pop("edax", None)
        costs, size = race(solvers, rounds), f"{' and '.join(map(str, sizes))} empty squares"
        ours = costs["ours"]
        yield Figure(f"processor seconds, {size}", ours.processor, str(ours))
        if release := costs.get("release"):
            ratio = ours.processor / release.processor
            yield Figure("  time / the release's", ratio, str(release), at_most=most)
        if edax := costs.get("edax"):
            yield Figure("  speed / Edax's", edax.processor / ours.processor, str(edax), at_least=2)
