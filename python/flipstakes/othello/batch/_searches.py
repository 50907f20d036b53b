"""The engine over arrays of positions, on all cores or on any executor."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from flipstakes._core import othello as _core
from flipstakes._core.othello import Limit
from flipstakes._support.arguments import check_callback
from flipstakes._support.arrays import Array
from flipstakes.othello._engine import Engine, given_engine
from flipstakes.othello._layout import ACTIONS, flat_positions
from flipstakes.othello._many import job_count, spread

OnProgress: TypeAlias = Callable[[int, int], object] | None

_TASKS, _MOST_IN_A_TASK = 256, 4096


class Results(NamedTuple):
    """What `search` and `solve` found: one row for each position."""

    actions: Array
    """(n,) int64: the move, or 64 for a pass and in a finished game."""
    scores: Array
    """(n,) float32: in discs, for the side to move."""
    exact: Array
    """(n,) bool: whether the score is proven."""


def evaluate(
    positions: ArrayLike, *, engine: Engine | None = None, jobs: int | None = None
) -> Array:
    """(n,) float32: the score of each of `positions`, with no search.

    `engine` and `jobs` are as in `search`.
    """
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
    executor: Executor | None = None,
    on_progress: OnProgress = None,
) -> Results:
    """Returns `Engine.search` of each position, from an empty table.

    Args:
        positions: (n, 2) uint64.
        depth: How many moves to look ahead.
        time: Seconds for each position.
        nodes: A limit for each position.
        engine: The engine that each job copies. One with a level plays at it, and a position that
            comes again gets another seed, so that the level's choices vary.
        jobs: How many copies work at once; by default, enough to fill the cores.
        executor: Does the work in place of this process.
        on_progress: Gets the positions done, and their total.

    Example:
        >>> from flipstakes.othello import batch
        >>> games = batch.Batch(4)
        >>> found = batch.search(games.positions(), depth=2)
        >>> rewards, done = games.step(found.actions)
        >>> games.turns().tolist()
        [1, 1, 1, 1]
    """
    limit = Limit(depth, time, nodes)
    return _each("search", positions, limit, engine, jobs, executor, on_progress)


def solve(
    positions: ArrayLike,
    *,
    wld: bool = False,
    time: float | None = None,
    nodes: int | None = None,
    engine: Engine | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_progress: OnProgress = None,
) -> Results:
    """Returns `Engine.solve` of each of `positions`.

    With `wld`, each score is 1, 0 or -1, and `exact` says whether that outcome is proven. `time`,
    `nodes`, `engine`, `jobs`, `executor` and `on_progress` are as in `search`.
    """
    goal, limit = "wld" if wld else "solve", Limit(None, time, nodes)
    return _each(goal, positions, limit, engine, jobs, executor, on_progress)


def analyze(
    positions: ArrayLike,
    *,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    engine: Engine | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_progress: OnProgress = None,
) -> Array:
    """(n, 65) float32: the score of each action in each of `positions`, or NaN if it is illegal.

    `depth`, `time`, `nodes`, `engine`, `jobs`, `executor` and `on_progress` are as in `search`.
    Depth 64 is exact.
    """
    limit = Limit(depth, time, nodes)
    found = _each("analyze", positions, limit, engine, jobs, executor, on_progress)
    return found.scores.reshape(-1, ACTIONS)


def _each(
    goal: str,
    positions: ArrayLike,
    limit: Limit,
    engine: Engine | None,
    jobs: int | None,
    executor: Executor | None,
    on_progress: OnProgress,
) -> Results:
    engine, pairs = given_engine(engine), flat_positions(positions)
    check_callback("on_progress", on_progress)
    seeds = _core.seeds_of(engine._searcher, pairs)

    def report(done: int) -> None:
        if on_progress:
            on_progress(done, len(seeds))

    if executor is None or not len(seeds):
        jobs, told = job_count(jobs, engine), report if on_progress else None
        found = _core.search_each(engine._searcher, pairs, seeds, goal, limit, jobs, told)
        report(len(seeds))
        return Results(*found)
    size = min(-(-len(seeds) // _TASKS), _MOST_IN_A_TASK)
    tasks = (
        [(pairs[2 * at : 2 * (at + size)], seeds[at : at + size])]
        for at in range(0, len(seeds), size)
    )
    parts = []
    with closing(spread(partial(_task, goal, limit), tasks, engine, jobs, executor)) as done:
        for part in done:
            parts.append(part)
            report(min(len(parts) * size, len(seeds)))
    return Results(*map(np.concatenate, zip(*parts, strict=True)))


def _task(goal: str, limit: Limit, engine: Any, rows: tuple[Array, Array]) -> tuple[Array, ...]:
    return _core.search_each(engine._searcher, *rows, goal, limit, 1, None)
