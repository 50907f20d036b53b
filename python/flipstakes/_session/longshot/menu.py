"""Sorts the steps that answer a question into menus. A view only follows their links."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from flipstakes._session.longshot.routes import Key, Route, Router, roll_routes
from flipstakes._session.longshot.schema import Choice, Menu, Tap
from flipstakes._support.wording import Phrase, _, joined, paragraph, sentence
from flipstakes.longshot import Action, Game
from flipstakes.longshot._internal import judge

_SPEND_A_WILD = _("Spend a wild?")


class _Option(NamedTuple):
    route: Route
    step: str | None
    action: Action | None = None
    is_allowed: bool = True
    target: str | None = None


def menus(game: Game, question: str, is_table: bool) -> list[Menu]:
    """The first asks `question`."""
    if game.needs_roll():
        options = [_Option(*each) for each in roll_routes(game, is_table)]
    else:
        router = Router(game)
        options = [
            _Option(route, str(action), action, action in router.legal, _target(action))
            for route, action in router.routes()
        ]
    builder = _Builder(game)
    builder.add((), question, options)
    return builder.menus


class _Builder:
    def __init__(self, game: Game) -> None:
        self.menus: list[Menu] = []
        self._game = game
        self._indexes: dict[Route, int] = {}

    def add(self, typed: Route, question: str, options: list[_Option]) -> int:
        """The index of a new menu, for the options whose routes begin with `typed`."""
        self._indexes[typed] = index = len(self.menus)
        self.menus.append(menu := Menu(question, [], {}))
        branches: dict[Key, list[_Option]] = defaultdict(list)
        targets: dict[str, list[_Option]] = defaultdict(list)
        for option in options:
            if len(option.route) > len(typed):
                branches[option.route[len(typed)]].append(option)
            if option.target:
                targets[option.target].append(option)
        menu.choices = [self._choice((*typed, key), branch) for key, branch in branches.items()]
        for target, there in targets.items():
            if tap := self._tap(there, is_asked=bool(typed)):
                menu.taps[target] = tap
        return index

    def _choice(self, typed: Route, options: list[_Option]) -> Choice:
        key = typed[-1]
        choice = Choice(key=key.key, label=key.label, about=key.about, horse=key.horse)
        if not (allowed := _first_allowed(options)):
            choice.refusal = self._meaning(options[0])
        elif len(allowed.route) > len(typed):
            path = joined((each.label for each in typed), " > ")
            choice.opens = self.add(typed, _("{name}: {text}", name=path, text=key.asks), options)
        else:
            choice.step = allowed.step
            if allowed.action:
                meaning = self._meaning(allowed)
                choice.about = paragraph(meaning, key.about) if key.about else meaning
                choice.detail = self._payout(allowed.action)
        return choice

    def _tap(self, there: list[_Option], is_asked: bool) -> Tap | None:
        """A wild is spent only where nothing else is allowed, and never without asking."""
        if not (best := _first_allowed(there)):  # those without a wild come first
            return None if is_asked else Tap(refusal=self._meaning(there[0]))
        is_wild = bool(best.action and best.action.wild)
        is_offered = is_asked or not is_wild
        before = best.route[:-1]
        if any(each is not best and each.route[:-1] == before for each in there):
            return Tap(opens=self._indexes[before], is_offered=is_offered)
        if is_offered:
            return Tap(step=best.step, is_offered=True)
        yes = Choice(key="y", label=self._meaning(best), about="", horse=None, step=best.step)
        self.menus.append(Menu(_SPEND_A_WILD, [yes], {}))
        return Tap(opens=len(self.menus) - 1)

    def _payout(self, action: Action) -> str:
        if action.kind != "bet" or not (action.horse and action.amount):
            return ""
        odds = self._game.edition.odds[action.horse - 1]
        return _("pays {amounts}", amounts=" · ".join(f"${n * action.amount}" for n in odds))

    def _meaning(self, option: _Option) -> Phrase:
        """What its action does, or why that is not allowed."""
        assert option.action
        return sentence(judge(self._game, option.action)[1])


def _first_allowed(options: Iterable[_Option]) -> _Option | None:
    for option in options:
        if option.is_allowed:
            return option
    return None


def _target(action: Action) -> str | None:
    """The place on the sheet or in the market at which a tap means the action."""
    match kind := action.kind:
        case "concession" | "bonus":
            return f"{kind} {action.cell or action.bonus}"
        case "helmet" | "jersey" | "bet" | "free_bet" | "buy":
            return f"{kind.removeprefix('free_')} {action.horse}"
    return "wilds" if kind == "clear_wild" else None
