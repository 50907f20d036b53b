"""The first lesson, for someone who has never played."""

from typing import NamedTuple

from flipstakes._session.othello.practice.exercise import Exercise
from flipstakes._support.wording import Phrase, _
from flipstakes.othello import Board


class Stage(NamedTuple):
    exercise: Exercise
    title: Phrase
    task: Phrase
    moral: Phrase
    ringed: str = ""
    """The squares that the task speaks of."""
    shows_moves: bool = True


def _exercise(rows: str, line: str) -> Exercise:
    """Black is to move."""
    return Exercise("lesson", Board.from_text(f"{rows} X").to_text(), tuple(line.split()))


STAGES = (
    Stage(
        Exercise("lesson", Board().to_text(), ("f5",)),
        _("The set-up"),
        _(
            "Four discs start in the middle, with a white one at the top left. You are Black, "
            "who moves first. Tap f5, the ringed square."
        ),
        _("Your new disc and the one on d5 trapped a white disc, and it flipped to black."),
        "f5",
        shows_moves=False,
    ),
    Stage(
        _exercise("-------- -------- -------- -XOOOO-- ---OO--- -------- -------- --------", "g4"),
        _("Flipping"),
        _(
            "A move must trap a straight line of white discs between the new disc and one of "
            "yours. Find the one square that does."
        ),
        _("The whole line flips, however long it is. A move that flips nothing is not allowed."),
        shows_moves=False,
    ),
    Stage(
        _exercise("-------- -------- --XO-O-- ---OO--- --XOX--- ---OX--- -------- --------", "e3"),
        _("Several directions"),
        _(
            "Lines run across, down and diagonally. The dots are your legal moves. Find the one "
            "that flips in three directions at once."
        ),
        _("Every line that the new disc traps must flip. Discs that flip set off no more."),
    ),
    Stage(
        _exercise(
            "XOO----- O------- -------- -------- -------- -------- -------- --------", "d1 pass a3"
        ),
        _("Passing"),
        _(
            "A player with no legal move must pass, and may not pass otherwise. Play d1. White "
            "will then have no move, so play again."
        ),
        _("White had to pass, so you moved twice in a row. You flipped every white disc, too."),
        "d1",
    ),
    Stage(
        _exercise("XXXXXXXX XXXXXXXX XXXXXXXO XXXXOOOO OOOOOOOO OOOOOOOO OOOOOOOO XOOOOOO-", "h8"),
        _("The end"),
        _(
            "The game ends when neither side can move, and the side with more discs wins. You "
            "are behind. Make the last move."
        ),
        _("You win. Only the last count matters, so there is no hurry to have more discs."),
    ),
    Stage(
        _exercise("-------- -O------ --OOO--- --OXX--- --OXO--- ---X---- -------- --------", "a1"),
        _("Corners"),
        _("One of your moves can never be flipped back, as no line can trap it. Find it."),
        _("A corner is yours for good, and so are the discs that you join to it along the edges."),
    ),
    Stage(
        _exercise("-------- -------- --XXXX-- --XOOX-- --XXXX-- --O--X-- -------- --------", "c7"),
        _("Guarding a corner"),
        _("You have two moves, and one of them lets White take a corner. Play the other."),
        _("Keep away from the squares beside an empty corner, and keep many moves in hand."),
    ),
)
EXERCISES = [stage.exercise for stage in STAGES]
_BY_KEY = {stage.exercise.key: stage for stage in STAGES}


def stage_of(exercise: Exercise) -> Stage | None:
    return _BY_KEY.get(exercise.key)
