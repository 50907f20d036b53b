"""Sorts the game's actions into a few keys at a time. The game alone says which are allowed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple, TypeAlias

from flipstakes._session.longshot import sentences
from flipstakes._session.longshot.session import Step
from flipstakes._support.text import sentence, shorten
from flipstakes.longshot import Action, Game
from flipstakes.longshot._internal import judge

_COUNTING_KEYS = "1234567890efgiktvyz"  # none has another use
_ACTION_KEYS = {"concession": "c", "helmet": "h", "jersey": "j", "bet": "b", "buy": "o"}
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


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    about: str
    """What it does, or why it is not allowed."""
    is_allowed: bool
    horse: int | None


class Menu:
    """The choices that remain after the keys in `typed`."""

    def __init__(self, game: Game, is_table: bool) -> None:
        self.typed: list[Key] = []
        self._game = game
        self._legal: set[Step]
        self._routes: list[tuple[Route, Step]]
        if game.needs_roll():
            self._routes = list(_rolls(game, is_table))
            self._legal = {step for _, step in self._routes}
        else:
            self._legal = set(game.legal_actions())
            self._routes = list(_Router(game).routes())

    @property
    def question(self) -> str:
        if self.typed:
            return " > ".join(key.label for key in self.typed) + f": {self.typed[-1].asks}"
        return self._game.prompt.text

    def choices(self) -> list[Choice]:
        found = []
        for key, routes in self._branches().items():
            steps = [step for _, step in routes if step in self._legal]
            about = key.about
            if not steps:
                about = self._told(routes[0][1])
            elif isinstance(step := steps[0], Action) and self._ends_here(routes):
                about = f"{sentence(self._game.describe(step))} {about}".strip()
            found.append(Choice(key.key, key.label, about, bool(steps), key.horse))
        return found

    def press(self, pressed: str) -> list[Step]:
        """The step that this key completes, in a list, or an empty list if more keys must come."""
        branches = self._branches()
        key = next((key for key in branches if key.key == pressed), None)
        if key is None:
            keys = ", ".join(choice.key for choice in self.choices() if choice.is_allowed)
            raise ValueError(f"{shorten(pressed, 20)!r} is not a choice here; the keys are {keys}")
        allowed = [(route, step) for route, step in branches[key] if step in self._legal]
        if not allowed:
            raise ValueError(self._told(branches[key][0][1]))
        if self._ends_here(allowed):
            return [allowed[0][1]]
        self.typed.append(key)
        return []

    def options(self) -> Iterator[tuple[Route, Step, bool, str]]:
        """Every route and its step, whether that is allowed, and what it does or why it is not."""
        for route, step in self._routes:
            text = self._told(step) if isinstance(step, Action) else route[-1].about
            yield route, step, step in self._legal, text

    def keys_for(self, action: Action) -> str:
        return next(" ".join(k.key for k in keys) for keys, step in self._routes if step == action)

    def _branches(self) -> dict[Key, list[tuple[Route, Step]]]:
        depth, branches = len(self.typed), defaultdict(list)
        for route, step in self._routes:
            if list(route[:depth]) == self.typed and len(route) > depth:
                branches[route[depth]].append((route, step))
        return branches

    def _ends_here(self, routes: Sequence[tuple[Route, Step]]) -> bool:
        length = len(self.typed) + 1
        return any(len(route) == length and step in self._legal for route, step in routes)

    def _told(self, step: Step) -> str:
        return sentence(judge(self._game, Action(step or ""))[1])


def _horse(horse: int, asks: str = "", about: str = "") -> Key:
    return Key(str(horse), f"Horse {horse}", asks, about, horse)


def _counting_key(number: int) -> str:
    """Past the last key there remain the arrows and the mouse."""
    return _COUNTING_KEYS[number - 1] if number <= len(_COUNTING_KEYS) else f"#{number}"


def _rolls(game: Game, is_table: bool) -> Iterator[tuple[Route, str | None]]:
    if not is_table:
        yield (Key("space", "Roll the dice", about=sentences.ABOUT["roll"]),), None
        return
    for card in game.cards:
        about = "Type what the horse die shows, and then the movement die."
        horse = _horse(card.horse, "what does the other die show?", about)
        for face in sorted(set(game.edition.movement_die)):
            yield (
                (horse, Key(_counting_key(face), f"Move {face}")),
                f"roll {card.horse} move {face}",
            )


class _Router:
    """The keys of each action that answers the prompt. Illegal ones get keys too, to say why."""

    def __init__(self, game: Game) -> None:
        self._game, self._prompt, self._cards = game, game.prompt, game.cards
        self._legal = game.legal_actions()
        self._numbers = {cell: n for row in game.edition.grid for cell, n in row.items()}

    def routes(self) -> Iterator[tuple[Route, Action]]:
        offered = [action for action in self._game.edition.actions if self._is_offered(action)]
        order = {kind: index for index, kind in enumerate(_ACTION_KEYS)}
        is_free = self._prompt.kind in _ANY_NUMBER

        def rank(action: Action) -> tuple[bool, int, int]:
            if action.kind not in order:
                return True, 9, 0
            number = self._number(action) if action.wild or is_free else 0
            return action.wild, number, order[action.kind]

        for action in sorted(offered, key=rank):
            for route in self._routes_to(action):
                yield route, action

    @cached_property
    def _kinds(self) -> set[str]:
        return {action.kind for action in self._legal}

    def _number(self, action: Action) -> int:
        return self._numbers[action.cell] if action.cell else action.horse or 0

    def _is_offered(self, action: Action) -> bool:
        if action in self._legal:
            return True
        if self._prompt.kind == "turn":
            is_for_die = action.wild or self._number(action) == self._game.rolled
            return action.kind in _ACTION_KEYS and is_for_die
        if action.kind == "move":
            return any(len(action.horses) == len(legal.horses) for legal in self._legal)
        return action.kind in self._kinds and not action.wild

    def _routes_to(self, action: Action) -> Iterator[Route]:
        match action.kind:
            case kind if kind in _ACTION_KEYS:
                yield self._turn_action(action)
            case "move":
                for horses in permutations(action.horses):
                    yield tuple(_horse(horse, "and which other?") for horse in horses)
            case "free_bet":
                yield (_horse(action.horse or 0),)
            case "mark":
                yield (_horse(action.mark or action.horse or 0),)
            case "bonus":
                key = _counting_key([*self._game.edition.bonuses].index(action.bonus or "") + 1)
                yield (Key(key, sentences.bonus_label(self._game, action)),)
            case "use":
                yield (Key("y", "Use the ability"),)
            case "decline":
                yield (Key("d", "Decline"),)
            case _:
                label = "Pass" if action.kind == "pass" else "Clear a wild"
                yield (Key("x", label, about="The rolled number allows no action."),)

    def _turn_action(self, action: Action) -> Route:
        number, kind = self._number(action), action.kind
        card = self._cards[number - 1]
        label, about = kind.title(), sentences.ABOUT.get(kind, "")
        is_free = self._prompt.kind in _ANY_NUMBER
        if kind == "buy":
            label = "Own it" if is_free else f"Own it (${card.cost})"
            about = sentences.ability(card)
        asks = {"concession": "which cell?", "jersey": "which horse moves with it?"}
        verb = Key(_ACTION_KEYS[kind], label, asks.get(kind, "how much?"), about)
        details = self._details(action)
        if action.wild:
            wild = Key("w", "Wild", "act on which number?", sentences.ABOUT["wild"])
            return wild, _horse(number, "take an action"), verb, *details
        if not is_free:
            return verb, *details
        if len(self._kinds & _ACTION_KEYS.keys()) == 1:
            return _horse(number, verb.asks, about), *details
        return _horse(number, "mark what?"), verb, *details

    def _details(self, action: Action) -> Route:
        if action.kind == "bet":
            return (Key(str(action.amount), f"${action.amount}"),)
        if action.kind == "jersey" and action.mark:
            return (_horse(action.mark),)
        if action.kind != "concession" or action not in self._legal:
            return ()
        cells = [each for each in self._legal if each.cell and each.wild == action.wild]
        if action.wild or self._prompt.kind == "free_action":
            cells = [each for each in cells if self._number(each) == self._number(action)]
        if len(cells) == 1:
            return ()
        label = f"The {self._number(action)} at {action.cell}"
        return (Key(_counting_key(cells.index(action) + 1), label),)
