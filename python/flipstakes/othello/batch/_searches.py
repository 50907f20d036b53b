"""The engine over arrays of positions, on all cores."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from flipstakes._core import othello as _core
from flipstakes._core.othello import Limit
from flipstakes._support.arrays import Array
from flipstakes.othello._engine import Engine, given_engine
from flipstakes.othello._many import job_count
from flipstakes.othello.batch._layout import flat_positions


class Results(NamedTuple):
    actions: Array
    """(n,) int64: the move, or 64 for a pass and in a finished game."""
    scores: Array
    """(n,) float32: in discs, for the side to move."""
    exact: Array
    """(n,) bool: whether the score is proven."""


def evaluate(
    positions: ArrayLike, *, engine: Engine | None = None, jobs: int | None = None
) -> Array:
    """(n,) float32: each position's score with no search."""
    engine = given_engine(engine)
    return _core.evaluate_each(engine._searcher, flat_positions(positions), job_count(jobs, engine))


def search(
    positions: ArrayLike,
    *,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    engine: Engine | None = None,
    jobs: int | None = None,
) -> Results:
    """`engine.search` of each position, from an empty table. An engine with a level plays at it.

    A position that comes again gets another seed, so that a level's choices vary.
    `jobs` copies of `engine` work at once, by default enough to fill the cores.
    """
    engine = given_engine(engine)
    pairs, jobs = flat_positions(positions), job_count(jobs, engine)
    return Results(
        *_core.search_each(engine._searcher, pairs, jobs, False, Limit(depth, time, nodes))
    )


def solve(
    positions: ArrayLike,
    *,
    time: float | None = None,
    nodes: int | None = None,
    engine: Engine | None = None,
    jobs: int | None = None,
) -> Results:
    """`engine.solve` of each position, as `search` does it. The limits are for each one."""
    engine = given_engine(engine)
    pairs, jobs = flat_positions(positions), job_count(jobs, engine)
    return Results(
        *_core.search_each(engine._searcher, pairs, jobs, True, Limit(None, time, nodes))
    )
