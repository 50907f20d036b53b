"""Our own engine, whose searches run in the native searcher."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from flipstakes._core import StopToken
from flipstakes._core.othello import Board, Limit, Proof, Searcher, SearchResult
from flipstakes._support.arguments import instance, wrong_type
from flipstakes._support.files import StrPath
from flipstakes.othello._base_engine import (
    BaseEngine,
    Moves,
    OnAll,
    OnBest,
    root_moves,
    solve_limit,
)

if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor

    from flipstakes.othello._book.lookup import Allowance, Book
    from flipstakes.othello._evaluation import Evaluation
    from flipstakes.othello._user_evaluation import UserEvaluation

HASH_MB = 64


class Engine(BaseEngine):
    """A search engine. It remembers earlier searches until `clear()`.

    Calls from several Python threads take turns. In a forked child, an engine that was searching at
    the fork raises `RuntimeError`, and `copy.copy(engine)` gives one that works.

    Args:
        threads: How many threads search together.
        hash_mb: The size of their transposition table, in megabytes.
        level: The strength that `search` plays at: any number from 1 to 10.
        seed: Varies a level's choices.
        weights: The path of another network.
        book: A `Book` or its path. `search` plays the book's moves while it has any.
        evaluation: Takes the network's place: an `Evaluation` or its path, a function of a board,
            or a compiled function of the two bitboards. It scores for the side to move, on any
            scale.

    Raises:
        MemoryError: If the system refuses the table.
        ValueError: If a file is damaged, or both `weights` and `evaluation` are given.

    Example:
        >>> from flipstakes import othello
        >>> board = othello.Board.from_moves("f5d6c3")
        >>> result = othello.Engine().search(board, depth=6)
        >>> result.depth, board.is_legal(result.move)
        (6, True)
    """

    __module__ = "flipstakes.othello"
    __slots__ = ("_allowance", "_book", "_evaluation", "_searcher", "_weights")

    def __init__(
        self,
        threads: int = 1,
        hash_mb: int = HASH_MB,
        *,
        level: float | None = None,
        seed: int | None = None,
        weights: StrPath | None = None,
        book: Book | StrPath | None = None,
        evaluation: Evaluation | StrPath | Callable[..., float] | None = None,
    ) -> None:
        if weights is not None and evaluation is not None:
            raise ValueError("give weights or an evaluation, not both")
        self._evaluation = None if evaluation is None else _taken(evaluation)
        native, seed = self._evaluation and self._evaluation.native, 0 if seed is None else seed
        self._searcher = Searcher(threads, hash_mb, level, seed, weights, native)
        self._weights = None if weights is None else Path(weights).absolute()
        self._book = None if book is None else _opened(book)
        self._allowance: Allowance | None = None
        super().__init__()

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
        checkpoint: StrPath | None = None,
        jobs: int | None = None,
        executor: Executor | None = None,
    ) -> SearchResult:
        """Returns perfect play from `board`: the exact score, a best move, and the line to the end.

        A solve that a limit or `stop()` ends gives its best estimate, and is not `exact`. `limit`,
        `time`, `nodes`, `moves` and `on_depth` are as in `search`. `wld=True` proves only win, draw
        or loss, which is quicker: see the result's `lower` and `upper`.

        With `checkpoint`, `jobs` or `executor`, the solve is cut into many small searches. The file
        `checkpoint` keeps their answers, and the same call resumes from it. They run in `jobs`
        processes, or on `executor`. `on_depth` is then called after each, and first with what a
        checkpoint already holds.

        Raises:
            ValueError: If `limit` has a depth or a level, or if a solve that is cut up has any
                limit but `time`.
        """
        limit, chosen = solve_limit(limit, time, nodes), root_moves(board, moves)
        if checkpoint is None and jobs is None and executor is None:
            return self._run(self._searcher.solve, board, limit, chosen, wld, on_depth)
        if limit != Limit(time=limit.time):
            raise ValueError("with checkpoint, jobs or executor, the only limit is time")
        from flipstakes.othello._proof import solving

        team = solving.provers(self, jobs, executor)
        proof = Proof(board, chosen, wld)
        found = self._run(solving.solve, board, proof, checkpoint, team, limit.time, on_depth)
        # One that ended before its first estimate still owes a move.
        return (
            found
            if found.depth
            else self._searcher.solve(board, Limit(depth=8), chosen, wld, None, StopToken())
        )

    def evaluate(self, board: Board) -> float:
        """The evaluation of `board` with no search, for the side to move."""
        return self._searcher.evaluate(board)

    def clear(self) -> None:
        """Forgets all earlier searches."""
        self._refuse_if_analysing()
        self._searcher.clear()
        self._allowance = None

    @property
    def threads(self) -> int:
        """How many threads search together."""
        return self._searcher.settings()[0]

    @property
    def fingerprint(self) -> str:
        """The checksum of the weights, which tells evaluations apart. Of a function, its name."""
        return self._evaluation.checksum if self._evaluation else f"{self._searcher.checksum():08x}"

    @property
    def _is_in_discs(self) -> bool:
        return not self._evaluation or self._evaluation.is_in_discs

    @property
    def _megabytes(self) -> int:
        return self._searcher.settings()[1]

    def _player_options(self) -> dict[str, str]:
        threads, hash_mb, level, _ = self._searcher.settings()
        options: dict[str, object] = {"threads": threads, "hash": hash_mb, "level": level}
        options["weights"] = self._weights
        options["evaluation"] = self._evaluation and self._evaluation.option
        if self._book:
            from flipstakes.othello._book.lookup import book_name

            options["book"] = book_name(self._book)
        return {key: str(value) for key, value in options.items() if value is not None}

    def _search(
        self,
        board: Board,
        limit: Limit,
        moves: bytes | None,
        selective: bool,
        on_depth: OnBest,
        token: StopToken,
    ) -> SearchResult:
        if self._book and moves is None and (found := self._from_book(self._book, board, limit)):
            return found
        return self._searcher.search(board, limit, moves, selective, on_depth, token)

    def _from_book(self, book: Book, board: Board, limit: Limit) -> SearchResult | None:
        from random import Random

        from flipstakes.othello._book.lookup import Allowance, as_results, choose

        *_, level, seed = self._searcher.settings()
        rng = Random(f"{seed} {instance('board', board, Board).to_text()}")
        self._allowance = self._allowance or Allowance()
        chosen = choose(book, board, rng, self._allowance if level or limit.level else None)
        return as_results(book, board, [chosen])[0] if chosen else None

    def _book_results(self, board: Board) -> list[SearchResult]:
        if not self._book:
            return []
        from flipstakes.othello._book.lookup import as_results

        scored = [each for each in self._book.moves(board) if each.score is not None]
        return sorted(as_results(self._book, board, scored), key=lambda result: -result.score)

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
        return self._searcher.analyze(
            board, limit, moves, best, selective, on_depth, token, may_be_empty
        )

    def __copy__(self) -> Self:
        """A copy has the same settings and shares the loaded weights, but remembers nothing."""
        twin = type(self).__new__(type(self))
        BaseEngine.__init__(twin)
        twin._searcher, twin._weights, twin._book = self._searcher.copy(), self._weights, self._book
        twin._allowance = None
        twin._evaluation = self._evaluation
        return twin

    def __getstate__(self) -> tuple[Any, ...]:
        given = {"weights": self._weights, "book": self._book, "evaluation": self._evaluation}
        return *self._searcher.settings(), given, self.fingerprint

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """A pickle names its weights file, which may hold other weights by now."""
        threads, hash_mb, level, seed, given, fingerprint = state
        Engine.__init__(self, threads, hash_mb, level=level, seed=seed, **given)
        if (weights := given["weights"]) and fingerprint != self.fingerprint:
            raise ValueError(f"{weights}: the weights have changed since the engine loaded them")

    def __repr__(self) -> str:
        threads, hash_mb, level, seed = self._searcher.settings()
        strength = f", level={level}, seed={seed}" if level else ""
        strength += f", evaluation={self._evaluation.option!r}" if self._evaluation else ""
        return f"Engine(threads={threads}, hash_mb={hash_mb}{strength})"


def _taken(evaluation: Any) -> UserEvaluation:
    from flipstakes.othello._user_evaluation import UserEvaluation

    return evaluation if isinstance(evaluation, UserEvaluation) else UserEvaluation(evaluation)


def _opened(book: Book | StrPath) -> Book:
    from flipstakes.othello._book.lookup import Book, book_path

    if not isinstance(book, Book | str | PathLike):
        raise wrong_type("book", "a Book or a path", book)
    return book if isinstance(book, Book) else Book(book_path(book))


def warm_up(engine: Engine) -> None:
    """Pays now for the table's memory, which the first searches would otherwise be charged for."""
    engine._searcher.warm_up()


def given_engine(engine: Engine | None) -> Engine:
    return Engine() if engine is None else instance("engine", engine, Engine)


def any_engine(engine: BaseEngine | None) -> BaseEngine:
    """For work that an outside engine can do as well."""
    return engine if isinstance(engine, BaseEngine) else given_engine(engine)


def engine_in_discs(engine: BaseEngine | None, purpose: str) -> BaseEngine:
    if isinstance(engine, Engine) and not engine._is_in_discs:
        raise ValueError(f"{purpose} needs scores in discs, so it takes only a fitted evaluation")
    return any_engine(engine)
