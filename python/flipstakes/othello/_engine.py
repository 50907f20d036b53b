"""The engine: each search gets a limit and a token of its own, and runs in the native searcher."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from flipstakes._core import StopToken
from flipstakes._core.othello import Board, Limit, Searcher, SearchResult
from flipstakes._support.arguments import instance
from flipstakes._support.files import StrPath


class Engine:
    """A search engine. It remembers earlier searches until `clear()`.

    `threads` search together, and share a table of `hash_mb` megabytes. `level`, from 1 to 10, is
    the strength that `search` plays at, and `seed` varies that level's choices. `weights` is the
    path of another evaluation. Calls from several Python threads take turns.
    """

    __module__ = "flipstakes.othello"
    __slots__ = ("_running", "_searcher", "_weights")

    def __init__(
        self,
        threads: int = 1,
        hash_mb: int = 64,
        *,
        level: int | None = None,
        seed: int | None = None,
        weights: StrPath | None = None,
    ) -> None:
        threads, hash_mb = 1 if threads is None else threads, 64 if hash_mb is None else hash_mb
        self._searcher = Searcher(threads, hash_mb, level, 0 if seed is None else seed, weights)
        self._weights = None if weights is None else Path(weights).absolute()
        self._running: set[StopToken] = set()

    def search(
        self,
        board: Board,
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        level: int | None = None,
        clock: float | None = None,
        increment: float | None = None,
        selective: bool = True,
        on_depth: Callable[[SearchResult], object] | None = None,
    ) -> SearchResult:
        """Finds the best move, or with a level, that level's move.

        The search ends at the first limit that it meets: `depth` in moves, `time` in seconds,
        `nodes`, or its share of a `clock` of so many seconds that gains `increment` a move. With no
        limit and no level, the depth is 12. `selective=False` prunes nothing by estimate.
        `on_depth` is called with the result of each finished depth.
        """
        limit = Limit(depth, time, nodes, level, clock, increment)
        self._running.add(token := StopToken())
        try:
            return self._searcher.search(board, limit, selective, on_depth, token)
        finally:
            self._running.discard(token)

    def analyze(
        self,
        board: Board,
        *,
        best: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        level: int | None = None,
        clock: float | None = None,
        increment: float | None = None,
        selective: bool = True,
        on_depth: Callable[[list[SearchResult]], object] | None = None,
    ) -> list[SearchResult]:
        """A result for every legal move, or for the `best` so many, best first.

        The limits are those of `search`; a level only sets the depth. Each result's bounds are
        those of its own move. A finished game gives one result, with no move. `on_depth` is called
        with the list for each finished depth.
        """
        limit = Limit(depth, time, nodes, level, clock, increment)
        self._running.add(token := StopToken())
        try:
            return self._searcher.analyze(board, limit, best, selective, on_depth, token)
        finally:
            self._running.discard(token)

    def solve(
        self,
        board: Board,
        *,
        wld: bool = False,
        time: float | None = None,
        nodes: int | None = None,
        on_depth: Callable[[SearchResult], object] | None = None,
    ) -> SearchResult:
        """Perfect play: the exact score, a best move, and the line to the end of the game.

        `wld=True` proves only win, draw or loss, which is quicker: see `lower` and `upper`. A solve
        that `time`, `nodes` or `stop()` ends gives its best estimate, and is not `exact`.
        """
        limit = Limit(None, time, nodes)
        self._running.add(token := StopToken())
        try:
            return self._searcher.solve(board, limit, wld, on_depth, token)
        finally:
            self._running.discard(token)

    def evaluate(self, board: Board) -> float:
        """The evaluation of `board` with no search, in discs for the side to move."""
        return self._searcher.evaluate(board)

    def clear(self) -> None:
        """Forgets all earlier searches."""
        self._searcher.clear()

    def stop(self) -> None:
        """Makes the searches now running in other threads return what they have.

        Later ones run as usual.
        """
        for token in self._running.copy():
            token.stop()

    @property
    def threads(self) -> int:
        """How many threads search together."""
        return self._searcher.settings()[0]

    @property
    def fingerprint(self) -> str:
        """The checksum of the weights, which tells evaluations apart."""
        return f"{self._searcher.checksum():08x}"

    def __copy__(self) -> Self:
        """A copy has the same settings and shares the loaded weights, but remembers nothing."""
        twin = type(self).__new__(type(self))
        twin._searcher, twin._weights, twin._running = self._searcher.copy(), self._weights, set()
        return twin

    def __getstate__(self) -> tuple[Any, ...]:
        return *self._searcher.settings(), self._weights, self.fingerprint

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """A pickle names its weights file, which may hold other weights by now."""
        threads, hash_mb, level, seed, weights, fingerprint = state
        Engine.__init__(self, threads, hash_mb, level=level, seed=seed, weights=weights)
        if weights and fingerprint != self.fingerprint:
            raise ValueError(f"{weights}: the weights have changed since the engine loaded them")

    def __repr__(self) -> str:
        threads, hash_mb, level, seed = self._searcher.settings()
        strength = f", level={level}, seed={seed}" if level else ""
        return f"Engine(threads={threads}, hash_mb={hash_mb}{strength})"


def given_engine(engine: Engine | None) -> Engine:
    return Engine() if engine is None else instance("engine", engine, Engine)
