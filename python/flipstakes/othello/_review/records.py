"""What a review finds: for a move, for a game, and for each player of many games."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

from flipstakes._core.othello import Board
from flipstakes._support.wording import _
from flipstakes.othello._game import Game
from flipstakes.othello._opening_names import opening_name
from flipstakes.othello._vocabulary import PASS, Color, Move
from flipstakes.othello._words import SIDES

MISTAKE = 2
"""One step of the final score."""
_BLUNDER = 8
_OUTCOMES = {1: _("a win"), 0: _("a draw"), -1: _("a loss")}


@dataclass(frozen=True)
class ReviewedMove:
    """Scores are in discs, for the player who made the move."""

    __module__ = "flipstakes.othello"

    number: int
    """From 1. Passes do not count: each has the number of the move after it."""
    board: Board
    """The position before the move."""
    move: Move
    score: float
    best_score: float
    exact: bool
    """Whether both scores, and so the loss, are proven."""
    pv: tuple[Move, ...]
    """The best move, and the play that is expected after it."""
    color: Color = field(init=False, repr=False)
    best: Move = field(init=False, repr=False)
    """The move that was played, unless another is better."""
    loss: float = field(init=False, repr=False)
    mark: str = field(init=False, repr=False)
    """`?` for a mistake, which loses at least 2 discs, `??` for at least 8, or nothing."""

    def __post_init__(self) -> None:
        """These are fields, and not properties, so that pandas makes columns of them."""
        loss = round(self.best_score - self.score, 2)
        mark = "??" if loss >= _BLUNDER else "?" if loss >= MISTAKE else ""
        vars(self).update(color=self.board.turn, best=self.pv[0], loss=loss, mark=mark)

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "board": self.board.to_text(),
            "color": self.color.value,
            "move": str(self.move),
            "best": str(self.best),
            "loss": self.loss,
            "mark": self.mark,
            "score": self.score,
            "best_score": self.best_score,
            "exact": self.exact,
            "pv": list(map(str, self.pv)),
        }


@dataclass(frozen=True)
class ReviewedGame:
    game: Game
    moves: tuple[ReviewedMove, ...]
    """In the order of play, with passes, and without the moves that were skipped."""

    def loss(self, color: Color) -> float:
        """The discs that all of one side's moves lost."""
        side = Color(color)
        return round(sum((each.loss for each in self.moves if each.color == side), 0.0), 2)

    @property
    def turning_point(self) -> ReviewedMove | None:
        """The last of the marked mistakes that gave away a win or a draw."""
        turns = (each for each in reversed(self.moves) if each.mark and _changes_outcome(each))
        return next(turns, None)

    @property
    def conclusion(self) -> str:
        """The turning point, as a sentence."""
        if not (move := self.turning_point):
            if all(each.exact for each in self.moves):
                return _("No reviewed move changed the result.")
            return _("No reviewed move seems to change the result.")
        facts = {"number": move.number, "side": SIDES[move.color], "move": move.move}
        if not move.exact:
            return _(
                "The game seems to turn at move {number}: by estimate, {side}'s {move} took the "
                "score from {before:+z.1f} to {after:+z.1f}, and {best} looks best.",
                before=move.best_score,
                after=move.score,
                best=move.best,
                **facts,
            )
        return _(
            "The result turned at move {number}: {side}'s {move} changed {before} into {after}, "
            "and {best} was best (proven).",
            before=_OUTCOMES[_outcome(move.best_score)],
            after=_OUTCOMES[_outcome(move.score)],
            best=move.best,
            **facts,
        )

    def to_dict(self) -> dict[str, Any]:
        turn = self.turning_point
        return {
            "headers": dict(self.game.headers),
            "start": self.game.start.to_text(),
            "opening": opening_name(self.game),
            "loss": {color.value: self.loss(color) for color in Color},
            "turning_point": turn and turn.number,
            "moves": [each.to_dict() for each in self.moves],
        }


@dataclass
class PlayerTotals:
    """One player's part of many reviews. Losses are in discs."""

    __module__ = "flipstakes.othello"

    name: str
    games: int = 0
    moves: int = 0
    """Passes are left out."""
    loss: float = 0.0
    exact_loss: float = 0.0
    """The part of `loss` that is proven."""
    mistakes: int = 0


def player_totals(reviews: Iterable[ReviewedGame]) -> list[PlayerTotals]:
    """Those who lost the fewest discs a game come first."""
    totals: dict[str, PlayerTotals] = {}
    for review, color in ((review, color) for review in reviews for color in Color):
        name = player_name(review.game, color)
        own = [each for each in review.moves if each.color == color and each.move != PASS]
        player = totals.setdefault(name, PlayerTotals(name))
        player.games += 1
        player.moves += len(own)
        player.loss = round(player.loss + review.loss(color), 2)
        player.exact_loss += sum(each.loss for each in own if each.exact)
        player.mistakes += sum(bool(each.mark) for each in own)
    return sorted(totals.values(), key=lambda each: each.loss / each.games)


def player_name(game: Game, color: Color) -> str:
    """The same whether an accent was saved with its letter or after it."""
    return normalize("NFC", game.headers.get(str(color), "")) or SIDES[color]


def _outcome(score: float) -> int:
    """Final scores are even, so an estimate within a disc of zero stands for a draw."""
    return (score >= 1) - (score <= -1)


def _changes_outcome(move: ReviewedMove) -> bool:
    return _outcome(move.score) != _outcome(move.best_score)
