"""What a sitting says."""

from flipstakes._session.othello.practice import lesson
from flipstakes._session.othello.practice.exercise import Exercise, Ruling
from flipstakes._session.othello.practice.schema import Deck, Outcome
from flipstakes._support.wording import Phrase, _, paragraph
from flipstakes.othello import PASS, Board, Move
from flipstakes.othello._internal import OUTCOMES, SIDES, discs, outcome, puzzle_task

TITLES: dict[Deck, Phrase] = {
    "lesson": _("First lesson"),
    "puzzles": _("Puzzles"),
    "missed": _("Puzzles from your games"),
    "due": _("What you missed"),
    "drill": _("Repertoire drill"),
    "mistakes": _("Your mistakes"),
}


def score(outcomes: list[Outcome | None]) -> Phrase:
    solved, count = outcomes.count("solved"), len(outcomes)
    return _("Solved at the first try: {solved} of {count}.", solved=solved, count=count)


def task(exercise: Exercise, board: Board) -> tuple[Phrase, Phrase]:
    """The heading and the detail of a position that waits for its answer."""
    side = SIDES[board.turn]
    if stage := lesson.stage_of(exercise):
        return stage.title, stage.task
    if exercise.kind == "puzzle":
        return puzzle_task(board, exercise.score), _("Play to the end, against perfect defence.")
    if exercise.kind == "mistake":
        lost = discs(exercise.loss, exercise.exact)
        detail = _("In the game, {move} lost {discs}.", move=exercise.played, discs=lost)
        return _("Find a better move for {side}", side=side), detail
    return _("Your move, as {side}", side=side), _("Play the move of your repertoire.")


def ruled(exercise: Exercise, before: Board, ruling: Ruling) -> tuple[Phrase, Phrase | None]:
    move, *sequel = ruling.moves
    if ruling.status == "aside":
        heading = _("{move} is in your repertoire too", move=move)
        return heading, _("Its lines have had their turn. Play another of your moves.")
    if ruling.status == "wrong":
        return _("Not {move}", move=move), _fault(exercise, ruling)
    if ruling.status == "right":
        return _("Yes, {move}", move=move), paragraph(_reply(before, sequel), _("Play on."))
    if stage := lesson.stage_of(exercise):
        return _("Yes, {move}", move=move), stage.moral
    if exercise.kind == "puzzle":
        return _("Solved"), _("You kept {outcome}.", outcome=OUTCOMES[outcome(exercise.score)])
    if exercise.kind == "drill":
        return _("Yes, {move}", move=move), _("That is the end of this line.")
    if (review := ruling.review) and review.loss:
        near = _("It is within {discs} of the best.", discs=discs(review.loss, review.exact))
        return _("Yes, {move}", move=move), near
    best = _("The best move.") if exercise.exact else _("It seems the best move.")
    return _("Yes, {move}", move=move), best


def _fault(exercise: Exercise, ruling: Ruling) -> Phrase:
    if stage := lesson.stage_of(exercise):
        return stage.task
    if not (review := ruling.review):
        return _("Your repertoire has another move here.")
    if exercise.kind == "puzzle":
        before, after = (OUTCOMES[outcome(each)] for each in (review.best_score, review.score))
        return _("It turns {before} into {after}.", before=before, after=after)
    if str(review.move) == exercise.played:
        return _("That is the move of the game.")
    return _("It loses {discs}.", discs=discs(review.loss, review.exact))


def _reply(before: Board, sequel: list[Move]) -> Phrase:
    name = SIDES[before.turn.opponent]
    if sequel == [PASS]:
        return _("{name} had no move and passed.", name=name)
    squares = " ".join(str(move) for move in sequel if move != PASS)
    return paragraph(
        _("{name} replied {moves}.", name=name, moves=squares),
        _("You had to pass.") if PASS in sequel else None,
    )
