"""The states and commands of a game of Long Shot, and of a race that is followed by itself."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from flipstakes._session.schema import Command, Pause, Record, Redo, Rule, Text, Undo
from flipstakes._support.wording import Phrase
from flipstakes.longshot._internal import Participant

HorseNumber: TypeAlias = Annotated[int, Meta(ge=1, le=8)]
Count: TypeAlias = Annotated[int, Meta(ge=0)]


class Named(Record):
    """A name that commands and files use, and how it is shown."""

    name: str
    label: Text


class Bonus(Named):
    boxes: int


class SoloRow(Record):
    face: int
    actions: list[Phrase]
    """For each horse."""


class Components(Record):
    """What the edition prints."""

    finish: int
    starts: list[int]
    """The space on which each horse begins."""
    no_bet: int
    wilds: int
    grid: list[list[tuple[str, int]]]
    """Each cell's name and number."""
    bonuses: list[Bonus]
    odds: list[tuple[int, ...]]
    """For each horse, what $1 pays for 1st, 2nd and 3rd."""
    cards: list[list[Named]]
    """Those that each horse may have."""
    solo_name: Text
    solo_note: Phrase
    solo_rows: list[SoloRow]


class Horse(Record):
    horse: int
    name: Text
    """Its card's."""
    text: Text
    cost: int
    position: int
    place: int | None
    """From 1, once it has finished."""
    bar: tuple[int, ...]
    pays: tuple[int, ...]
    owner: Text | None
    places: list[float] | None
    """Its chance of each."""
    value: float | None
    """What $1 on it returns on average."""
    purse: float | None


class Sheet(Record):
    name: Text
    is_person: bool
    is_rival: bool
    chance: float | None
    """To win the game."""
    cash: int
    bets: dict[int, int]
    concessions: list[str]
    helmets: list[int]
    jerseys: list[int]
    horses: list[int]
    wilds_used: int
    bonuses_used: dict[str, int]


class Dice(Record):
    horse: int
    move: int


class Entry(Record):
    """A step of the log."""

    name: Text | None
    is_roll: bool
    text: Text
    effects: list[Text]


class Tap(Record):
    """What a key or a place on the table does: it is refused, opens a menu, or else plays."""

    refusal: Phrase | None = None
    opens: int | None = None
    """An index into the state's menus."""
    step: str | None = None
    """None rolls the game's own dice."""
    is_offered: bool = False
    """Whether to draw the eye to its place. A wild is never suggested unasked."""


class Choice(Tap, kw_only=True):
    key: str
    label: Text
    about: Text
    horse: int | None
    """The horse that it picks, if it does no more than that."""
    detail: Text = ""
    """What a bet pays."""


class Menu(Record):
    question: Text
    choices: list[Choice]
    taps: dict[str, Tap]
    """By the place on the table, such as `helmet 5`. The first menu's serve for all others."""


class RaceState(Record):
    title: Phrase
    stamp: int
    """Tells positions apart, so that a tap meant for one is never played in another."""
    edition: Components
    rules: list[Rule]
    horses: list[Horse]
    odds_note: Phrase
    dice: Dice | None
    question: Text
    menus: list[Menu]
    """Choosing begins with the first. There are none unless a person is to act."""
    log: list[Entry]
    is_table: bool
    can_undo: bool
    can_redo: bool


class AdviceLine(Record):
    step: str
    text: Phrase
    reason: Text
    chance: float
    error: float
    money: float


class ScoreRow(Record):
    name: Text
    has_won: bool
    amounts: list[int]


class Result(Record):
    verdict: Phrase
    podium: Phrase
    items: list[Phrase]
    rows: list[ScoreRow]
    """The winners first."""


class ReviewedSeat(Record):
    name: Text
    dollars: float
    """What its decisions gave up."""
    error_rate: float
    luck: float


class CostlyDecision(Record):
    step: int
    round: int
    name: Text
    text: Text
    best: Text
    dollars: float


class GameReview(Record):
    chances: list[list[float]]
    seats: list[ReviewedSeat]
    worst: list[CostlyDecision]


class TableState(RaceState):
    """A whole game."""

    seats: list[Sheet]
    """The solo rival's comes last."""
    player: int
    round: int
    rolled: int | None
    is_thinking: bool
    is_paused: bool
    can_pause: bool
    can_advise: bool
    advice: list[list[AdviceLine]]
    """Groups of actions that differ little, best first."""
    result: Result | None
    progress: float = 0.0
    """The share of the review that is done."""
    review: GameReview | None = None


class Draft(Record):
    """A table as some edits leave it. The rules have yet to check it."""

    cards: list[str]
    positions: list[int]
    finished: list[int]
    printed: list[tuple[int, ...]]
    marks: list[list[int]]
    """For each horse, those that jerseys added."""
    seats: list[Sheet]
    rolled: int | None
    active: int
    player: int


class SetSpace(Command):
    horse: HorseNumber
    space: int


class SetPlace(Command):
    horse: HorseNumber
    place: Annotated[int, Meta(ge=1, le=8)] | None


class SetMark(Command):
    """On the bar of `horse`."""

    horse: HorseNumber
    mark: HorseNumber
    is_marked: bool


class SetCard(Command):
    horse: HorseNumber
    name: str


class SetCash(Command):
    seat: Count
    dollars: int


class SetBet(Command):
    seat: Count
    horse: HorseNumber
    dollars: int


class SetHeld(Command):
    seat: Count
    part: Literal["helmets", "jerseys", "horses"]
    horse: HorseNumber
    is_held: bool


class SetCell(Command):
    seat: Count
    cell: str
    is_marked: bool


class SetWilds(Command):
    seat: Count
    used: int


class SetBonus(Command):
    seat: Count
    bonus: str
    used: int


class SetStart(Command):
    """Gives a seat the bets and cells of one of the edition's starting cards."""

    seat: Count
    card: Count


class SetRolled(Command):
    horse: HorseNumber | None


class SetActive(Command):
    """Who rolls next, or rolled this round."""

    seat: Count


class SetPlayer(Command):
    seat: Count


Edit: TypeAlias = (
    SetSpace | SetPlace | SetMark | SetCard | SetCash | SetBet | SetHeld | SetCell | SetWilds
) | (SetBonus | SetStart | SetRolled | SetActive | SetPlayer)


class Play(Command):
    step: str | None
    """An action, or real dice as in `roll 5 move 3`. None rolls the game's own."""
    stamp: int
    """That of the state in which it was chosen."""


class Correct(Command):
    """One step that makes the game match a real table."""

    edits: list[Edit]


class Advise(Command):
    pass


class Restart(Command):
    """A new deal for the same seats and cards, in a new file."""


RaceCommand: TypeAlias = Play | Correct | Undo | Redo
SharedTableCommand: TypeAlias = RaceCommand | Advise | Pause
TableCommand: TypeAlias = SharedTableCommand | Restart
"""The last changes the session's file, by which the page knows a game, so it never sends that."""


class RaceOptions(Record):
    cards: str | None = None
    """The name of a set."""
    box: str | None = None
    """The name of an edition on the shelf. None is the default edition."""


class TableOptions(RaceOptions, kw_only=True):
    seats: list[Participant]
    table: bool
    difficulty: str = "normal"
    """The solo rival's."""
    guided: bool = False
    """The guided first game, which has its own seats and cards."""


class BoxOffer(Record):
    name: str | None
    label: Text
    sets: list[Named]
    """The usual one first. There are none if its file cannot be read."""
    note: Text
    """Which of its values are guesses, or why it cannot be read."""


class TableOffer(Record):
    bots: list[Named]
    boxes: list[BoxOffer]
    """The latest first, and the default edition last."""
    difficulties: list[Named]
    most_seats: int
