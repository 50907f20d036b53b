"""Othello's phrases, for every view."""

from collections.abc import Mapping
from typing import TypeAlias

from flipstakes._session.base import YOU
from flipstakes._session.othello.schema import (
    Heading,
    NextLevel,
    ReviewTotals,
    Suggestion,
    Verdict,
    Why,
)
from flipstakes._support.text import printable, shorten
from flipstakes._support.wording import Phrase, _, joined, ngettext
from flipstakes.othello import (
    PASS,
    Board,
    Color,
    Game,
    Move,
    Review,
    ReviewedMove,
    SearchResult,
)
from flipstakes.othello._internal import HIGHEST_LEVEL, SIDES, judgement, versus

Names: TypeAlias = Mapping[Color, str]

_CLOSE, _ROUT = 10, 40
"""Margins in discs."""
_WITHOUT_THE_ANSWER = ("gives_corner", "loses_corner", "x_square", "c_square")


def title(names: Names) -> Phrase:
    return versus(names[Color.BLACK], names[Color.WHITE])


def recorded_names(game: Game) -> dict[Color, str]:
    return {color: _header(game, str(color)) or SIDES[color] for color in Color}


def heading(game: Game) -> Heading:
    """Of a recorded game."""
    event, date, score = (_header(game, name) for name in ("Event", "Date", "Result"))
    facts = [event, date, score.replace("-", "\N{NON-BREAKING HYPHEN}")]
    is_named = any(game.headers.get(str(color)) for color in Color)
    return Heading(
        title(recorded_names(game)) if is_named else _("Analysis"),
        joined(filter(None, facts), " · ") or length(game),
    )


def length(game: Game) -> Phrase:
    return ngettext("{count} move", "{count} moves", game.start.empties - game.board.empties)


def played(board: Board, move: Move, names: Names) -> Phrase:
    name = names[board.turn]
    if move == PASS:
        return _("{name} had no move and passed.", name=name)
    flips = len(board.flips(move))
    return _("{name} played {move} and flipped {flips}.", name=name, move=move, flips=flips)


def refusal(board: Board, move: Move) -> Phrase:
    """Why a move is illegal."""
    if board.is_over():
        return _("the game is over")
    if move == PASS:
        return _("pass is illegal: {side} has a move", side=SIDES[board.turn])
    if board[move]:
        return _("{move} is illegal: the square is taken", move=move)
    return _("{move} is illegal: it flips nothing for {side}", move=move, side=SIDES[board.turn])


def turn(board: Board, names: Names) -> Phrase:
    if (name := names[board.turn]) is YOU:
        return _("Your move, as {side}", side=SIDES[board.turn])
    return _("{name} to move", name=name)


def result(board: Board, names: Names) -> Phrase | None:
    if not board.is_over():
        return None
    most, least = sorted(board.discs(), reverse=True)
    amount = ngettext("{count} disc", "{count} discs", most)
    if not (winner := board.winner()):
        return _("A draw, with {discs} each.", discs=amount)
    if names[winner] is YOU:
        return _("You win, by {discs} to {least}.", discs=amount, least=least)
    return _("{name} wins, by {discs} to {least}.", name=names[winner], discs=amount, least=least)


def suggestion(best: SearchResult) -> Suggestion:
    move, lead = best.move or PASS, round(best.score)
    if lead > 0:
        outcome = _("a win by {discs}", discs=lead)
    else:
        outcome = _("a loss by {discs}", discs=-lead) if lead else _("a draw")
    if best.exact:
        text = _("Try {move}: with best play it is {outcome}.", move=move, outcome=outcome)
    else:
        text = _("Try {move}: with best play it may be {outcome}.", move=move, outcome=outcome)
    return Suggestion(move, text)


def verdicts(review: Review) -> list[Verdict]:
    moments = [move for color in Color for move in review.moments(color)]
    return [
        Verdict(
            *(move.number, move.color, move.move, move.best, move.loss, move.mark, move.exact),
            text=judgement(move.loss, move.mark, move.best, move.exact),
            reasons=[Why(each.text, each.board, each.squares) for each in move.explain()],
            matters=move in moments,
        )
        for move in review.moves
    ]


def unspoiled(move: ReviewedMove) -> list[Why]:
    """The reasons that do not name the better move, for one who is still looking for it."""
    reasons = (each for each in move.explain() if each.key in _WITHOUT_THE_ANSWER)
    return [Why(each.text, each.board, each.squares) for each in reasons]


def next_level(level: float, lead: int) -> NextLevel:
    """`lead` is the person's at the end of a game against `level`."""
    step = 1 if lead >= _ROUT else 0.5 if lead > 0 else 0 if lead >= -_CLOSE else -0.5
    wanted = min(max(level + step - (lead <= -_ROUT) / 2, 1), HIGHEST_LEVEL)
    if wanted == level:
        return NextLevel(wanted, _("Play level {level:g} again", level=wanted))
    if wanted > level:
        return NextLevel(wanted, _("Move up to level {level:g}", level=wanted))
    return NextLevel(wanted, _("Try level {level:g}", level=wanted))


def totals(review: Review) -> ReviewTotals:
    return ReviewTotals(review.conclusion, {color: review.loss(color) for color in Color})


def _header(game: Game, name: str) -> str:
    return shorten(printable(game.headers.get(name, "")), 40)
