"""Reviews a game from its end to its start, so that each search builds on the ones after it."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from flipstakes._core.othello import Board, SearchResult, must_pass
from flipstakes._support.arguments import check_callback, whole_number, wrong_type
from flipstakes.othello._base_engine import BaseEngine
from flipstakes.othello._engine import any_engine
from flipstakes.othello._game import Game
from flipstakes.othello._many import spread
from flipstakes.othello._review.records import ReviewedMove
from flipstakes.othello._review.reports import Review
from flipstakes.othello._vocabulary import PASS, Move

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
    """Finds, for each move but the first `skip`, the best one and the discs that were lost.

    An opening that the game's headers record as given is skipped too.
    Positions with at most `exact` empty squares are solved, and the others searched to `depth`.
    `on_move` gets each move as it is done, the last one first. It may raise to end the review.
    """
    return _Reviewer(depth, exact, skip, on_move)(any_engine(engine), _as_game(game))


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
    """Yields the `review` of each game, in order. The work is spread as in `solve_many`."""
    if isinstance(games, str) or not isinstance(games, Iterable):
        raise wrong_type("games", "an iterable of games", games)
    batches = ([_as_game(game)] for game in games)
    return spread(_Reviewer(depth, exact, skip), batches, engine, jobs, executor)


def _as_game(game: Game | str) -> Game:
    if not isinstance(game, Game | str):
        raise TypeError(f"a game must be a Game or its moves as text, not {type(game).__name__}")
    return Game(game) if isinstance(game, str) else game


class _Value(NamedTuple):
    """What a position is worth to its side to move, and the line that shows it."""

    score: float
    is_exact: bool
    line: tuple[Move, ...]

    @classmethod
    def of(cls, result: SearchResult, is_exact: bool) -> _Value:
        return cls(round(result.score, 2), is_exact, tuple(result.pv))

    def before(self, move: Move) -> _Value:
        return _Value(0 - self.score, self.is_exact, (move, *self.line))  # 0 - 0.0 has no sign


def _in_hindsight(value: _Value, board: Board, later: dict[Board, float]) -> _Value:
    """A line that transposes into the game is worth what the game proved that position to be."""
    for made, move in enumerate(value.line, 1):
        board = board.play(move)
        if (score := later.get(board.canonical())) is not None:
            return value._replace(score=min(value.score, 0 - score if made % 2 else score))
    return value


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
        value, skip = None, max(self.skip, given_moves(game))
        later: dict[Board, float] = {}  # by canonical position, for its side to move
        for board, move in reversed(list(zip(game.boards(), game.moves, strict=False))):
            number = game.start.empties - board.empties + 1
            if number <= skip:
                break
            value = value or self._search(engine, game.board)
            later[board.play(move).canonical()] = value.score
            played = value.before(move)
            value = self._best(engine, board, played, later)
            reviewed.append(
                ReviewedMove(
                    number=number,
                    board=board,
                    move=move,
                    score=played.score,
                    best_score=value.score,
                    exact=played.is_exact and value.is_exact,
                    pv=value.line,
                )
            )
            if self.on_move:
                self.on_move(reviewed[-1])
        return Review(game, tuple(reversed(reviewed)))

    def _best(
        self, engine: BaseEngine, board: Board, played: _Value, later: dict[Board, float]
    ) -> _Value:
        """The played move keeps the value that hindsight gave it, and wins a tie."""
        # A mirror image of the move is the same move, as all four first moves are.
        after = board.play(played.line[0]).canonical()
        legal = board.legal_moves()
        same = {move for move in legal if board.play(move).canonical() == after}
        if len(same) == len(legal):
            return played
        rival = self._search(engine, board)
        if rival.line[0] in same and rival.score > played.score:
            # This search thinks better of the move than hindsight does: is another one better?
            results = engine.analyze(board, best=len(same) + 1, depth=self.depth)
            others = (each for each in results if each.move not in same)
            rival = next((_Value.of(each, False) for each in others), played)
        if not rival.is_exact:
            rival = _in_hindsight(rival, board, later)
        if rival.score > played.score:
            return rival
        return played._replace(is_exact=played.is_exact and rival.is_exact)

    def _search(self, engine: BaseEngine, board: Board) -> _Value:
        if board.empties <= max(self.exact, self.depth) or board.is_over():
            result = engine.solve(board)
            return _Value.of(result, result.exact)
        if must_pass(board):
            return self._search(engine, board.play(PASS)).before(PASS)
        # Unlike `search`, `analyze` makes no mistakes on purpose when the engine has a level.
        (result,) = engine.analyze(board, best=1, depth=self.depth)
        return _Value.of(result, result.lower == 64)
