"""What a review finds: for a move, for a game, and for each player of many games."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import nlargest
from math import tanh
from typing import Any
from unicodedata import normalize

from flipstakes._core.othello import Board
from flipstakes._support.wording import _, pgettext
from flipstakes.othello._game import Game
from flipstakes.othello._opening_names import opening_name
from flipstakes.othello._review import reasons
from flipstakes.othello._review.reasons import Reason
from flipstakes.othello._vocabulary import PASS, Color, Move
from flipstakes.othello._words import SIDES

MISTAKE = 2
"""One step of the final score."""
_BLUNDER = 8
_MOMENTS = 3
_DECISIVE = 20
"""A lead in discs that is seldom lost."""
PHASES = {"opening": pgettext("phase", "Opening"), "midgame": _("Midgame"), "endgame": _("Endgame")}
OUTCOMES = {1: _("a win"), 0: _("a draw"), -1: _("a loss")}


@dataclass(frozen=True)
class ReviewedMove:
    """One move of a `Review`. Scores and the loss are in discs, for the player who made it."""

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
    line: tuple[Move, ...] = field(default=(), repr=False)
    """The same for the move that was played."""
    color: Color = field(init=False, repr=False)
    best: Move = field(init=False, repr=False)
    """The move that was played, unless another is better."""
    loss: float = field(init=False, repr=False)
    mark: str = field(init=False, repr=False)
    """`?` for a mistake, which loses at least 2 discs, `??` for at least 8, or nothing."""
    reasons: tuple[str, ...] = field(init=False, repr=False)
    """Why it is a mistake, as keys such as `gives_corner`. It is empty if no reason is sure."""

    def __post_init__(self) -> None:
        """These are fields, and not properties, so that pandas makes columns of them."""
        loss = round(self.best_score - self.score, 2)
        mark = "??" if loss >= _BLUNDER else "?" if loss >= MISTAKE else ""
        keys = reasons.keys(self.board, self.line, self.pv, loss) if mark else ()
        vars(self).update(
            color=self.board.turn, best=self.pv[0], loss=loss, mark=mark, reasons=keys
        )

    def explain(self) -> list[Reason]:
        """Each of `reasons`, with its sentence and the squares that show it."""
        return reasons.explained(self.board, self.line, self.pv, self.loss) if self.reasons else []

    def to_dict(self) -> dict[str, Any]:
        """Its fields, fit for JSON."""
        return {
            "number": self.number,
            "board": self.board.to_text(),
            "color": self.color.value,
            "move": str(self.move),
            "best": str(self.best),
            "loss": self.loss,
            "mark": self.mark,
            "reasons": list(self.reasons),
            "score": self.score,
            "best_score": self.best_score,
            "exact": self.exact,
            "pv": list(map(str, self.pv)),
            "line": list(map(str, self.line)),
        }


@dataclass(frozen=True)
class ReviewedGame:
    game: Game
    moves: tuple[ReviewedMove, ...]
    """In the order of play, with passes, and without the moves that were skipped."""

    def loss(self, color: Color) -> float:
        """The discs that all the moves of `color` lost."""
        side = Color(color)
        return round(sum((each.loss for each in self.moves if each.color == side), 0.0), 2)

    def moments(self, color: Color) -> list[ReviewedMove]:
        """The three mistakes that did most to the chances of `color`, in the order of play."""
        side = Color(color)
        mistakes = (each for each in self.moves if each.mark and each.color == side)
        turn = self.turning_point
        worst = nlargest(_MOMENTS, mistakes, lambda each: (each is turn, _harm(each)))
        return sorted(worst, key=lambda each: each.number)

    @property
    def turning_point(self) -> ReviewedMove | None:
        """The last of the marked mistakes that gave away a win or a draw."""
        for at, move in reversed(list(enumerate(self.moves))):
            # Two estimates of one position may not join up, and a turn must not hide between them.
            inherited = -self.moves[at - 1].score if at and not move.exact else move.best_score
            if move.mark and outcome(max(move.best_score, inherited)) != outcome(move.score):
                return move
        return None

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
            before=OUTCOMES[outcome(move.best_score)],
            after=OUTCOMES[outcome(move.score)],
            best=move.best,
            **facts,
        )

    def to_dict(self) -> dict[str, Any]:
        """The review as `--json` prints it."""
        turn = self.turning_point
        return {
            "headers": dict(self.game.headers),
            "start": self.game.start.to_text(),
            "opening": opening_name(self.game),
            "loss": {color.value: self.loss(color) for color in Color},
            "turning_point": turn and turn.number,
            "moments": {c.value: [each.number for each in self.moments(c)] for c in Color},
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
    by_reason: dict[str, float] = field(default_factory=dict)
    """The loss of the mistakes by their first reason, or `other`. The greatest comes first."""
    by_phase: dict[str, float] = field(default_factory=lambda: dict.fromkeys(PHASES, 0.0))
    """`loss` in the `opening`, the `midgame` and the `endgame`, which are 20 moves each."""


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
        for each in own:
            _add(player.by_phase, _phase(each.board), each.loss)
            if each.mark:
                player.mistakes += 1
                _add(player.by_reason, (*each.reasons, reasons.OTHER)[0], each.loss)
    for player in totals.values():
        player.by_reason = dict(sorted(player.by_reason.items(), key=lambda each: -each[1]))
    return sorted(totals.values(), key=lambda each: each.loss / each.games)


def player_name(game: Game, color: Color) -> str:
    """The same whether an accent was saved with its letter or after it."""
    return normalize("NFC", game.headers.get(str(color), "")) or SIDES[color]


def _add(losses: dict[str, float], key: str, loss: float) -> None:
    losses[key] = round(losses.get(key, 0.0) + loss, 2)


def _phase(board: Board) -> str:
    return "opening" if board.empties > 40 else "midgame" if board.empties > 20 else "endgame"


def _harm(move: ReviewedMove) -> float:
    """Discs count for less once a game is decided, and a proven change of result counts most."""
    chances = tanh(move.best_score / _DECISIVE) - tanh(move.score / _DECISIVE)
    return chances + (move.exact and changes_outcome(move))


def outcome(score: float) -> int:
    """Final scores are even, so an estimate within a disc of zero stands for a draw."""
    return (score >= 1) - (score <= -1)


def changes_outcome(move: ReviewedMove) -> bool:
    return outcome(move.score) != outcome(move.best_score)
