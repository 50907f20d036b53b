"""The keys that lead to each step. The game alone says which steps are allowed."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple, TypeAlias

from flipstakes._session.longshot import sentences
from flipstakes._support.wording import _, capitalised
from flipstakes.longshot import Action, Game
from flipstakes.longshot._internal import reward

_COUNTING_KEYS = "1234567890efgiktvyz"  # none has another use
_ANY_NUMBER = ("free_action", "buy")


class Key(NamedTuple):
    key: str
    label: str
    asks: str = ""
    """The question that follows it."""
    about: str = ""
    horse: int | None = None
    """The horse that it picks, if it does no more than that."""


Route: TypeAlias = tuple[Key, ...]

_ROLL = Key(
    "space",
    _("Roll the dice"),
    about=_("One die picks a horse and the other moves it. The horses on its bar move 1 too."),
)
_WILD = Key(
    "w",
    _("Wild"),
    _("act on which number?"),
    _("Spend one of your wilds to act as if the die showed any number."),
)
_VERBS = {
    "concession": Key(
        "c",
        _("Concession"),
        _("which cell?"),
        _("Crossing off a whole row or column of your grid earns a bonus."),
    ),
    "helmet": Key(
        "h",
        _("Helmet"),
        about=_("It lets you bet on this horse past the No Bet line, and scores with the jersey."),
    ),
    "jersey": Key(
        "j",
        _("Jersey"),
        _("which horse moves with it?"),
        _("It adds a horse to this one's bar, to move 1 whenever this one is rolled."),
    ),
    "bet": Key(
        "b",
        _("Bet"),
        _("how much?"),
        _("A bet pays several times over if the horse is among the first three."),
    ),
    "buy": Key("o", _("Own it")),
}
_ORDER = {kind: index for index, kind in enumerate(_VERBS)}
_STUCK = _("The rolled number allows no action.")
_ANSWERS = {
    "use": Key("y", _("Use the ability")),
    "decline": Key("d", _("Decline")),
    "pass": Key("x", _("Pass"), about=_STUCK),
    "clear_wild": Key("x", _("Clear a wild"), about=_STUCK),
}
_WHICH_ACTION, _WHICH_MARK = _("take an action"), _("mark what?")


def roll_routes(game: Game, is_table: bool) -> Iterator[tuple[Route, str | None]]:
    if not is_table:
        yield (_ROLL,), None
        return
    asks = _("what does the other die show?")
    about = _("Enter what the horse die shows, and then the movement die.")
    faces = sorted(set(game.edition.movement_die))
    moves = {face: Key(_counting_key(face), _("Move {face}", face=face)) for face in faces}
    for horse in range(1, 9):
        for face, move in moves.items():
            yield (_horse(horse, asks, about), move), f"roll {horse} move {face}"


class Router:
    """The keys of each action that answers the prompt. Illegal ones get keys too, to say why."""

    def __init__(self, game: Game) -> None:
        self._game, self._prompt, self._rolled = game, game.prompt.kind, game.rolled
        self._legal = game.legal_actions()
        self.legal = set(self._legal)
        self._kinds = {action.kind for action in self._legal}
        self._numbers = {cell: n for row in game.edition.grid for cell, n in row.items()}
        self._is_free = self._prompt in _ANY_NUMBER
        self._purchases = [
            _VERBS["buy"]._replace(about=sentences.ability(card))
            if self._is_free
            else Key("o", _("Own it (${cost})", cost=card.cost), about=sentences.ability(card))
            for card in game.cards
        ]

    def routes(self) -> Iterator[tuple[Route, Action]]:
        for action in sorted(filter(self._is_offered, self._game.edition.actions), key=self._rank):
            for route in self._routes_to(action):
                yield route, action

    def _rank(self, action: Action) -> tuple[bool, int, int]:
        if (order := _ORDER.get(action.kind)) is None:
            return True, 9, 0
        return action.wild, self._number(action) if action.wild or self._is_free else 0, order

    def _number(self, action: Action) -> int:
        return self._numbers[cell] if (cell := action.cell) else action.horse or 0

    def _is_offered(self, action: Action) -> bool:
        if action in self.legal:
            return True
        if self._prompt == "turn":
            return action.kind in _VERBS and (action.wild or self._number(action) == self._rolled)
        if action.kind == "move":
            return any(len(action.horses) == len(legal.horses) for legal in self._legal)
        return action.kind in self._kinds and not action.wild

    def _routes_to(self, action: Action) -> list[Route]:
        match action.kind:
            case kind if kind in _VERBS:
                return [self._turn_action(action)]
            case "move":
                asks = _("and which other?")
                return [tuple(_horse(n, asks) for n in ns) for ns in permutations(action.horses)]
            case "free_bet" | "mark":
                return [(_horse(action.mark or action.horse or 0),)]
            case "bonus":
                bonus = action.bonus or ""
                key = _counting_key([*self._game.edition.bonuses].index(bonus) + 1)
                return [(Key(key, capitalised(reward(self._game, bonus))),)]
            case kind:
                return [(_ANSWERS[kind],)]

    def _turn_action(self, action: Action) -> Route:
        number, kind, details = self._number(action), action.kind, self._details(action)
        verb = self._purchases[number - 1] if kind == "buy" else _VERBS[kind]
        if action.wild:
            return _WILD, _horse(number, _WHICH_ACTION), verb, *details
        if not self._is_free:
            return verb, *details
        if len(self._kinds & _VERBS.keys()) == 1:
            return _horse(number, verb.asks)._replace(about=verb.about), *details
        return _horse(number, _WHICH_MARK), verb, *details

    def _details(self, action: Action) -> Route:
        if (kind := action.kind) == "bet":
            return (Key(str(action.amount), f"${action.amount}"),)
        if kind == "jersey" and (mark := action.mark):
            return (_horse(mark),)
        if kind != "concession" or action not in self.legal:
            return ()
        number, is_wild = self._number(action), action.wild
        cells = [each for each in self._legal if each.cell and each.wild == is_wild]
        if is_wild or self._prompt == "free_action":
            cells = [each for each in cells if self._number(each) == number]
        if len(cells) == 1:
            return ()
        label = _("The {number} at {cell}", number=number, cell=action.cell)
        return (Key(_counting_key(cells.index(action) + 1), label),)


@cache
def _horse(horse: int, asks: str = "", about: str = "") -> Key:
    return Key(str(horse), _("Horse {number}", number=horse), asks, about, horse)


def _counting_key(number: int) -> str:
    """Past the last key there remain the arrows and the mouse."""
    return _COUNTING_KEYS[number - 1] if number <= len(_COUNTING_KEYS) else f"#{number}"
