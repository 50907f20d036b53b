"""The state and the commands of a sitting of exercises, and what the page offers to practise."""

from typing import Literal, TypeAlias

from flipstakes._session.othello.schema import Play, Why
from flipstakes._session.schema import Command, Record, Text
from flipstakes._support.wording import Phrase
from flipstakes.othello import Board, Color, Move

Deck: TypeAlias = Literal["lesson", "puzzles", "missed", "due", "drill", "mistakes"]
Outcome: TypeAlias = Literal["solved", "missed"]


class PracticeState(Record):
    deck: Deck
    title: Phrase
    origin: str
    """The name of the analysis that it comes from, if any."""
    index: int
    outcomes: list[Outcome | None]
    """Of each exercise, at its first try."""
    source: Text
    grade: Phrase | None
    side: Color
    names: dict[Color, Text]
    boards: list[Board]
    """The position, after those that led to it since the person last moved."""
    moves: list[Move]
    """The moves between `boards`."""
    legal: list[Move]
    ringed: list[Move]
    answer: Move | None
    """Once it has been asked for."""
    status: Literal["open", "checking", "wrong", "aside", "right", "solved"]
    heading: Phrase
    detail: Phrase | None
    reasons: list[Why]
    summary: Phrase | None
    """Once the last exercise is over."""


class Again(Command):
    """Takes back a wrong answer."""


class Answer(Command):
    """Shows the move, which counts as a miss."""


class Next(Command):
    index: int
    """That of the exercise to leave, so that a double tap skips none."""


class Drop(Next):
    """As `Next`, and the exercise will not come back."""


PracticeCommand: TypeAlias = Play | Again | Answer | Next | Drop


class PracticeOptions(Record):
    deck: Literal["lesson", "puzzles", "missed", "due"]
    grade: Literal[1, 2, 3] | None = None
    engine: bool = False
    """Whether puzzles come from the engine's games, even if others were given."""


class StudyPractice(Record):
    """What to practise of an analysis."""

    deck: Literal["drill", "mistakes"]
    side: Color
    first: int | None = None
    """The node of the mistake to begin with."""


class Tally(Record):
    name: Phrase
    tried: int
    solved: int
    """Without a miss."""


class PracticeOffer(Record):
    has_learnt: bool
    """Whether the lesson has been taken to its end."""
    due: int
    next_due: float | None
    """When the next one comes back that is not yet due."""
    grades: list[Phrase]
    tallies: list[Tally]
    games: int
    """How many the puzzles come from. With none, the engine plays some."""
