"""Reviews a game from its end to its start, so that each search builds on the ones after it."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from flipstakes._core.othello import Board
from flipstakes._support.arguments import check_callback, whole_number, wrong_type
from flipstakes.othello._base_engine import BaseEngine
from flipstakes.othello._engine import engine_in_discs
from flipstakes.othello._game import Game
from flipstakes.othello._many import spread
from flipstakes.othello._review.judge import Judge
from flipstakes.othello._review.records import ReviewedMove
from flipstakes.othello._review.reports import Review

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEPTH = 12
EXACT = 20
_XOT_MOVES = 8


def review(
    game: Game | str,
    *,
    depth: int = DEPTH,
    exact: int = EXACT,
    skip: int = 0,
    engine: BaseEngine | None = None,
    on_move: Callable[[ReviewedMove], object] | None = None,
) -> Review:
    """Returns a `Review`: for each move of a game, the best one and the discs that were lost.

    Args:
        game: A `Game`, or its moves as text.
        depth: Of the search of a position that is neither solved nor in the book. A move that then
            seems a mistake is searched more deeply.
        exact: Positions with at most so many empty squares are solved.
        skip: How many moves to leave out at the start. An opening that the game's headers record as
            given is left out too.
        engine: Judges the moves, which it must do in discs.
        on_move: Gets each move as it is done, the last one first. It may raise to end the review.

    Example:
        >>> from flipstakes import othello
        >>> review = othello.review("f5d6c3d3c4", depth=4)
        >>> [str(each.move) for each in review.moves]
        ['f5', 'd6', 'c3', 'd3', 'c4']
    """
    return _Reviewer(depth, exact, skip, on_move)(
        engine_in_discs(engine, "a review"), _as_game(game)
    )


def review_many(
    games: Iterable[Game | str],
    *,
    depth: int = DEPTH,
    exact: int = EXACT,
    skip: int = 0,
    engine: BaseEngine | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[Review, None, None]:
    """Yields the `review` of each of `games`, in order.

    `depth`, `exact`, `skip` and `engine` are as in `review`, and `jobs` and `executor` as in
    `solve_many`.
    """
    if isinstance(games, str) or not isinstance(games, Iterable):
        raise wrong_type("games", "an iterable of games", games)
    batches = ([_as_game(game)] for game in games)
    engine = engine_in_discs(engine, "a review")
    return spread(_Reviewer(depth, exact, skip), batches, engine, jobs, executor)


def _as_game(game: Game | str) -> Game:
    if not isinstance(game, Game | str):
        raise TypeError(f"a game must be a Game or its moves as text, not {type(game).__name__}")
    return Game(game) if isinstance(game, str) else game


def given_moves(game: Game) -> int:
    """How many of the first moves nobody chose, as far as the game's headers tell."""
    kinds = " ".join(
        game.headers.get(name, "") for name in ("Variant", "Opening", "Event", "GameType")
    )
    if re.search(r"(?<![a-z])xot(?![a-z])", kinds, re.I) and game.start == Board():
        return _XOT_MOVES
    # A match's opening may begin with a board, which is then the game's start.
    found = re.search(
        r"(?:^|[XO] )((?:[a-h][1-8]|pass| )++)$", game.headers.get("Opening", "")[:400], re.I
    )
    squares = re.sub("pass| ", "", found[1].lower()) if found else ""
    return len(squares) // 2 if game.transcript().startswith(squares) else 0


@dataclass(frozen=True)
class _Reviewer:
    depth: int
    exact: int
    skip: int
    on_move: Callable[[ReviewedMove], object] | None = None

    def __post_init__(self) -> None:
        whole_number("depth", self.depth, 1, 64)
        whole_number("exact", self.exact, 0, 64)
        whole_number("skip", self.skip, 0, 64)
        check_callback("on_move", self.on_move)

    def __call__(self, engine: BaseEngine, game: Game) -> Review:
        reviewed: list[ReviewedMove] = []
        skip = max(self.skip, given_moves(game))
        with closing(Judge(engine, self.depth, self.exact)) as judge:
            for board, move in reversed(list(zip(game.boards(), game.moves, strict=False))):
                number = game.start.empties - board.empties + 1
                if number <= skip:
                    break
                played, best = judge.step_back(board, move)
                reviewed.append(
                    ReviewedMove(
                        number=number,
                        board=board,
                        move=move,
                        score=played.score,
                        best_score=best.score,
                        exact=played.is_exact and best.is_exact,
                        pv=best.line,
                        line=played.line,
                    )
                )
                if self.on_move:
                    self.on_move(reviewed[-1])
        return Review(game, tuple(reversed(reviewed)))
