"""The engine that helps a person: the score graph, scores for moves, and the review."""

from collections.abc import Callable
from functools import cached_property

from flipstakes import othello
from flipstakes.othello import Board, Color, Game, Review, SearchResult

_GRAPH_DEPTH, _GRAPH_EXACT = 6, 12
_REVIEW_DEPTH, _REVIEW_EXACT = 10, 16


class Analyzer:
    """`seconds` is the longest that it goes on deepening the scores of one position."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    @cached_property
    def _engine(self) -> othello.Engine:
        """Its table is made by the first search, and so not in the view's thread."""
        return othello.Engine()

    def lead(self, board: Board) -> float:
        """A quick estimate of Black's final lead."""
        depth = _GRAPH_EXACT if board.empties <= _GRAPH_EXACT else _GRAPH_DEPTH
        score = self._engine.search(board, depth=depth).score
        return score if board.turn == Color.BLACK else -score

    def score_moves(
        self, board: Board, on_depth: Callable[[list[SearchResult]], object] = lambda scores: None
    ) -> list[SearchResult]:
        """Every legal move, best first. `on_depth` gets each depth's scores, the last ones too."""
        scores = self._engine.analyze(board, time=self._seconds, on_depth=on_depth)
        on_depth(scores)
        return scores

    def review(self, game: Game) -> Review:
        """Lighter than the default review, as somebody is waiting for it."""
        return othello.review(game, depth=_REVIEW_DEPTH, exact=_REVIEW_EXACT, engine=self._engine)
