"""How it goes with a mistake that is being tried again."""

from flipstakes._session.othello.schema import Exercise
from flipstakes._support.wording import _
from flipstakes.othello import ReviewedMove
from flipstakes.othello._internal import SIDES, Node, discs, judgement


def exercise(
    mistake: Node, current: Node, known: ReviewedMove | None, attempt: ReviewedMove | None
) -> Exercise:
    """`known` is the review of the mistake, and `attempt` that of the move tried in its place."""
    if current is mistake.parent:
        heading = _("Find a better move for {side}", side=SIDES[current.board.turn])
        if not known:
            return Exercise(mistake.id, "open", heading)
        lost = discs(known.loss, known.exact)
        detail = _("In the game, {move} lost {discs}.", move=known.move, discs=lost)
        return Exercise(mistake.id, "open", heading, detail)
    move = current.before_pass().move
    if not attempt:
        return Exercise(mistake.id, "open", _("Checking {move}…", move=move))
    lost = discs(attempt.loss, attempt.exact)
    if attempt.mark:
        detail = _("It loses {discs}.", discs=lost)
        return Exercise(mistake.id, "wrong", _("Not {move}", move=move), detail, attempt.mark)
    detail = _("It is within {discs} of the best.", discs=lost)
    detail = detail if attempt.loss else judgement(0, "", attempt.best, attempt.exact)
    return Exercise(mistake.id, "right", _("Yes, {move}", move=move), detail)
