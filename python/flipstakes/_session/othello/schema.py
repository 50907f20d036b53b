"""The states and commands of a game of Othello, and of a study."""

from typing import Self, TypeAlias

from flipstakes._session.schema import Command, Pause, Record, Redo, Text, Undo
from flipstakes._support.wording import Phrase
from flipstakes.othello import Board, Color, Move, SearchResult


class Score(Record):
    """A legal move, and the lead in discs that it should end with."""

    move: Move
    score: float
    exact: bool
    depth: int
    pv: list[Move]

    @classmethod
    def of(cls, results: list[SearchResult]) -> list[Self]:
        return [cls(r.move, r.score, r.exact, r.depth, r.pv) for r in results if r.move]


class Why(Record):
    """A reason, and the position and the squares that show it."""

    text: Text
    board: Board
    squares: tuple[Move, ...]


class Verdict(Record):
    """What a review says of one move."""

    number: int
    color: Color
    move: Move
    best: Move
    loss: float
    mark: str
    exact: bool
    text: Phrase
    reasons: list[Why]
    matters: bool
    """Whether it is one of its side's three worst."""


class Step(Record):
    """A position, and the move that led to it. Moves are numbered as a review numbers them."""

    board: Board
    move: Move | None
    color: Color | None
    number: int
    lead: float | None
    """Black's, once it is known."""


class Node(Step):
    """A step of a study."""

    id: int
    parent: int | None
    comment: str
    review: Verdict | None
    is_turning_point: bool
    is_folded: bool
    """Whether some of the moves that follow it are left out until it is visited."""


class Position(Record):
    """What a game and a study both show of the position on the board."""

    title: Text
    names: dict[Color, Text]
    turn: Color | None
    legal: list[Move]
    result: Phrase | None
    opening: Phrase | None
    shows_scores: bool
    scores: list[Score]
    """The best first."""


class Suggestion(Record):
    move: Move
    text: Phrase


class ReviewTotals(Record):
    conclusion: Text
    loss: dict[Color, float]


class NextLevel(Record):
    """Whom to play after a game against a level."""

    level: float
    text: Phrase


class GameState(Position):
    line: list[Step]
    """From the start."""
    headline: Phrase
    """Whose turn it is, or how the game ended."""
    news: list[Phrase]
    """Each side's latest move, and the passes since."""
    is_thinking: bool
    is_paused: bool
    can_pause: bool
    can_undo: bool
    can_redo: bool
    wants_hint: bool
    hint: Suggestion | None
    review: ReviewTotals | None
    verdicts: list[Verdict]
    """Once the game is reviewed, one for each step after the start."""
    side: Color | None
    """That of the only person."""
    next_level: NextLevel | None


class Heading(Record):
    title: Text
    detail: Text


class Example(Heading):
    index: int


class BookEntry(Record):
    move: Move
    score: float | None
    opening: Phrase | None


class PlayedMove(Record):
    """The results are for the side that makes it."""

    move: Move
    games: int
    wins: int
    draws: int
    losses: int


class Conditions(Record):
    """Which of its games the explorer counts."""

    player: str = ""
    color: Color | None = None
    """The player's side. None is the side to move, so the moves are always the player's own."""
    years: str = ""


class Explored(Record):
    """What the explorer's games play here. The last three are None until it has looked."""

    total: int
    conditions: Conditions
    games: int | None = None
    moves: list[PlayedMove] | None = None
    latest: list[Example] | None = None


class StudyState(Position):
    detail: Text
    nodes: list[Node]
    """Each comes before its children, and a first child continues its line."""
    current: int
    is_searching: bool
    book: list[BookEntry]
    explorer: Explored | None
    progress: float | None
    """The share of a review that is done, while one runs."""
    review: ReviewTotals | None
    side: Color | None
    """Whose game it is."""


class Play(Command):
    """In a study, a move that differs from the one that follows starts a variation."""

    move: Move


class Scores(Command):
    """Shows the scores of the legal moves, or hides them."""


class Hint(Command):
    pass


class Restart(Command):
    """Plays on from after so many moves, or else from the usual start, in a new file."""

    length: int | None = None


class Load(Command):
    """Plays on from a pasted game, in a new file."""

    text: str


class Go(Command):
    node: int


class Promote(Command):
    """Makes the current line the main one."""


class Remove(Command):
    """Deletes the current move and all that follows it."""


class Comment(Command):
    moves: list[Move]
    """From the start. Unlike an id, they hold if the comment arrives after a restart."""
    text: str


class Review(Command):
    """From now on the main line is reviewed, and again whenever it changes."""


class Side(Command):
    """Says whose game it is, so that the review leads with that side's moments."""

    color: Color


class Better(Command):
    """Adds the line that the current move missed as a variation, and goes to its first move."""


class Explore(Command):
    conditions: Conditions


SharedGameCommand: TypeAlias = Play | Scores | Hint | Undo | Redo | Pause
GameCommand: TypeAlias = SharedGameCommand | Restart | Load
"""The last two change the session's file, by which the page knows a game, so it sends neither."""
StudyCommand: TypeAlias = (
    Play | Scores | Go | Promote | Remove | Comment | Review | Side | Better | Explore
)


class GameOptions(Record):
    moves: str = ""
    start: str | None = None
    black: float | None = None
    """A level, or None for a person."""
    white: float | None = None
    names: dict[Color, str] = {}  # noqa: RUF012 (msgspec copies it)
    """Of the people who give theirs."""
    opening: bool = False
    """Whether to begin with a random, even one."""


class GameOffer(Record):
    levels: int
    start: Board


class StudyOptions(Record):
    moves: str = ""
    start: str | None = None
    example: int | None = None
    """One of the explorer's games, to open at the position that the other two give."""
