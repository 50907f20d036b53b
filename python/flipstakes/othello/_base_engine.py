"""What our engine and outside ones share: the calls that users make, their limits and stopping."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Self, SupportsIndex, TypeAlias, TypeVar

from flipstakes._core import StopToken
from flipstakes._core.othello import Board, Limit, SearchResult, parse_moves
from flipstakes._support.arguments import check_callback, instance, whole_number, wrong_type
from flipstakes.othello._vocabulary import Move

if TYPE_CHECKING:
    from flipstakes.othello._analysis import Analysis

T = TypeVar("T")
Moves: TypeAlias = str | Iterable[SupportsIndex | str]
OnBest: TypeAlias = Callable[[SearchResult], object] | None
OnAll: TypeAlias = Callable[[list[SearchResult]], object] | None

_NO_LIMIT, _TO_THE_END = Limit(), Limit(depth=64)
_MOST_MOVES = 256  # so that an endless iterable is refused


class BaseEngine(ABC):
    """Each search runs under a token of its own. A subclass makes its searches take turns."""

    __slots__ = ("_has_analysed", "_running")

    def __init__(self) -> None:
        self._running: set[StopToken] = set()
        self._has_analysed = False

    def search(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
        clock: float | None = None,
        increment: float | None = None,
        moves: Moves | None = None,
        selective: bool = True,
        on_depth: OnBest = None,
    ) -> SearchResult:
        """Returns the best move and its score; or with a level, the move that the level plays.

        The search ends at the first limit that it meets. With no limit and no level, the depth is
        12.

        Args:
            board: The position.
            limit: All the limits as one `Limit`, in place of the six arguments after it.
            depth: How many moves to look ahead.
            time: Seconds.
            nodes: How many positions to visit.
            level: A strength from 1 to 10, in place of the engine's own.
            clock: The seconds left for the whole game, of which this move takes a share.
            increment: The seconds that the clock gains with each move.
            moves: Chooses only among these.
            selective: If false, nothing is pruned by estimate.
            on_depth: Called with the result of each finished depth.

        Raises:
            IllegalMoveError: If one of `moves` is illegal.
            TypeError: If both `limit` and one of its fields are given.
        """
        limit = one_limit(limit, Limit(depth, time, nodes, level, clock, increment))
        return self._run(self._search, board, limit, root_moves(board, moves), selective, on_depth)

    def analyze(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        best: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
        clock: float | None = None,
        increment: float | None = None,
        moves: Moves | None = None,
        selective: bool = True,
        on_depth: OnAll = None,
    ) -> list[SearchResult]:
        """Returns a result for each legal move of `board`, best first.

        `moves` keeps to those moves, and `best` to the best so many. Each result's bounds are those
        of its own move. A finished game gives one result, with no move. `on_depth` is called with
        the list for each finished depth.

        `limit`, `depth`, `time`, `nodes`, `clock`, `increment`, `selective` and the errors are as
        in `search`. A `level` only sets the depth.
        """
        limit = one_limit(limit, Limit(depth, time, nodes, level, clock, increment))
        chosen = root_moves(board, moves)
        search = partial(self._analyze, may_be_empty=False)
        return self._run(search, board, limit, chosen, best, selective, on_depth)

    def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        best: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
        clock: float | None = None,
        increment: float | None = None,
        moves: Moves | None = None,
        selective: bool = True,
    ) -> Analysis:
        """Begins to `analyze` `board` in the background, and returns an `Analysis` to watch.

        With no limit, it runs until it is stopped or the position is solved. `limit`, `best`,
        `depth`, `time`, `nodes`, `level`, `clock`, `increment`, `moves` and `selective` are as in
        `analyze`.
        """
        from flipstakes.othello import _analysis

        limit = one_limit(limit, Limit(depth, time, nodes, level, clock, increment))
        limit = _TO_THE_END if limit == Limit(increment=limit.increment) else limit
        chosen = root_moves(instance("board", board, Board), moves)
        best = None if best is None else whole_number("best", best, 1, 2**32 - 1)
        self._check_analysis(limit, instance("selective", selective, bool))
        _analysis.refuse_if_open(self, would_block=False)
        self._has_analysed = True
        search = partial(self._analyze, board, limit, chosen, best, selective, may_be_empty=True)
        return _analysis.Analysis._start(self, search, self._running)

    def stop(self) -> None:
        """Makes the searches and analyses now under way end with what they have.

        Later ones run as usual.
        """
        for token in self._running.copy():
            token.stop()

    def close(self) -> None:
        """Stops its searches, and ends any program that it runs. Leaving a `with` does so too."""
        self.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def solve(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        wld: bool = False,
        time: float | None = None,
        nodes: int | None = None,
        moves: Moves | None = None,
        on_depth: OnBest = None,
    ) -> SearchResult:
        """Perfect play, unless a limit or a stop comes first."""

    @abstractmethod
    def clear(self) -> None:
        """Forgets all earlier searches."""

    @property
    @abstractmethod
    def threads(self) -> int:
        """How many threads search together."""

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """What tells its scores apart from another engine's."""

    @abstractmethod
    def _player_options(self) -> dict[str, str]:
        """The `key=value` words that describe a match's player with its settings."""

    @abstractmethod
    def _search(
        self,
        board: Board,
        limit: Limit,
        moves: bytes | None,
        selective: bool,
        on_depth: OnBest,
        token: StopToken,
    ) -> SearchResult: ...

    @abstractmethod
    def _analyze(
        self,
        board: Board,
        limit: Limit,
        moves: bytes | None,
        best: int | None,
        selective: bool,
        on_depth: OnAll,
        token: StopToken,
        *,
        may_be_empty: bool,
    ) -> list[SearchResult]:
        """With `may_be_empty`, a stop that comes while it waits for its turn ends it at once."""

    @property
    def _megabytes(self) -> int:
        """The memory that a copy of it takes, as far as we know."""
        return 0

    def _book_results(self, board: Board) -> list[SearchResult]:
        """The scored moves of its opening book, best first."""
        return []

    def _check_analysis(self, limit: Limit, selective: bool) -> None:
        """Refuses what the engine cannot do, before the work goes to another thread."""
        return

    def _run(self, search: Callable[..., T], *arguments: object) -> T:
        """The last argument is `on_depth`, and the search's token follows it."""
        if self._has_analysed or arguments[-1] is not None:  # a tiny search takes about 3 µs
            check_callback("on_depth", arguments[-1])
            self._refuse_if_analysing()
        self._running.add(token := StopToken())
        try:
            return search(*arguments, token)
        finally:
            self._running.discard(token)

    def _refuse_if_analysing(self) -> None:
        if self._has_analysed:
            from flipstakes.othello._analysis import refuse_if_open

            refuse_if_open(self, would_block=True)


def one_limit(limit: Limit | None, keywords: Limit) -> Limit:
    if limit is None:
        return keywords
    instance("limit", limit, Limit)
    if keywords != _NO_LIMIT:
        raise TypeError("give a limit or keywords such as depth, not both")
    return limit


def solve_limit(limit: Limit | None, time: float | None, nodes: int | None) -> Limit:
    limit = one_limit(limit, Limit(None, time, nodes))
    if limit.depth is not None or limit.level is not None:
        raise ValueError("a solve goes to the end of the game: for a depth or a level, use search")
    return limit


def root_moves(board: Board, moves: Moves | None) -> bytes | None:
    """A byte for each of `moves`, which must all be legal."""
    if moves is None:
        return None
    if not isinstance(moves, Iterable):
        raise wrong_type("moves", "a list of moves", moves)
    listed = parse_moves(moves) if isinstance(moves, str) else moves
    chosen = bytes(Move(move) for move, _ in zip(listed, range(_MOST_MOVES), strict=False))
    if not 0 < len(chosen) < _MOST_MOVES:
        raise ValueError(f"moves must hold from 1 to {_MOST_MOVES - 1} moves")
    for move in chosen:
        instance("board", board, Board).play(move)
    return chosen
