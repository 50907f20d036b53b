"""What the page adds to a game: phones, the guide, and looking back."""

from typing import TypeAlias

from flipstakes._session.longshot.schema import (
    Advise,
    Count,
    Dice,
    Entry,
    Horse,
    Menu,
    Named,
    RaceCommand,
    SharedTableCommand,
    Sheet,
    TableState,
)
from flipstakes._session.schema import Command, Record, Text
from flipstakes._support.wording import Phrase
from flipstakes.longshot._internal import Participant


class Lesson(Record):
    topic: str
    title: Phrase
    text: Phrase


class Guidance(Record):
    """What the guided game says in one position."""

    lessons: list[Lesson]
    earlier: list[Lesson]
    """As they were told, for a player who went on too soon."""
    step: str | None
    """The action that it suggests."""
    hint: Text
    topics: int


class StartingCard(Record):
    card: int
    """Its index in the edition."""
    bets: dict[int, int]
    concessions: list[str]


class Guest(Record):
    seat: int | None
    """None until the phone has claimed one."""


class PageState(TableState, kw_only=True):
    seating: list[Participant]
    """For another game with the same players."""
    difficulty: Named | None
    """The solo rival's."""
    unentered: list[int]
    """Before a real table's first roll, the seats that lack a starting card's bets or cells."""
    known_cards: list[StartingCard]
    """The edition's starting cards, but for those that are only guesses."""
    guess_note: Text
    """Which of the game's components are only guesses."""
    guide: Guidance | None
    held: list[int] | None
    """The seats that phones hold. None unless phones may join."""
    guest: Guest | None = None
    """Only on a phone that has joined."""


class Moment(Record):
    """The table after the first `step` steps."""

    step: int
    horses: list[Horse]
    seats: list[Sheet]
    dice: Dice | None
    player: int
    actor: int
    """The seat that took the last of them, or else the one that is to act."""
    round: int
    question: Text
    menus: list[Menu]
    """There are none unless the next step was a decision, which can then be tried again."""
    last: Entry | None


class Attempt(Record):
    """How an action fares in place of the one that was played."""

    text: Phrase
    verdict: Phrase
    is_good: bool
    played: Phrase
    best: Phrase


class Release(Command):
    """Takes a seat from its phone, for the table or another phone to play."""

    seat: Count


class Claim(Command):
    seat: Count


class Leave(Command):
    pass


PageCommand: TypeAlias = SharedTableCommand | Release
PhoneCommand: TypeAlias = RaceCommand | Advise | Claim | Leave
