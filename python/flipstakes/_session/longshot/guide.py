"""The guided first game: a short lesson for each part of the rules, where it first matters."""

from collections.abc import Collection, Iterator
from typing import Any, TypedDict

from flipstakes._session.longshot.lessons import LESSONS
from flipstakes._session.longshot.page_schema import Guidance, Lesson
from flipstakes._support.files import error_context
from flipstakes._support.saves import checked
from flipstakes._support.wording import _
from flipstakes.longshot import Action, Game
from flipstakes.longshot._internal import Participant

VERSION = 1
FIELDS = {"guide": {"version": VERSION}}
"""What marks a saved game as a guided one. The lessons follow from its history."""
SEATS = [Participant(""), Participant("", "greedy")]

_SEED = 852
"""Its first rolls suit the lessons: a favourite to bet on, a horse to buy, and one number twice."""
_ACTIONS = ("bet", "concession", "buy", "helmet", "jersey", "wild")
_PATIENCE = 12
"""After so many rounds, an action is explained even if the roll does not allow it."""
_OWN_WAY = _("Play as you like. Advice ranks your actions, and Undo takes one back.")


class _Fields(TypedDict):
    version: int


def first_game() -> Game:
    """The newcomer's top row lacks one cell, so that a bonus comes early."""
    own = {"bets": {2: 3, 7: 3}, "concessions": ["a1", "b1", "c1", "b3"]}
    other = {"bets": {3: 3, 6: 3}, "concessions": ["b1", "d2", "c3", "a4"]}
    return Game.from_table([own, other], seed=_SEED)


def is_in(fields: dict[str, Any]) -> bool:
    with error_context("guide"):
        return "guide" in fields and bool(checked(fields["guide"], VERSION, _Fields))


def guidance(game: Game, people: Collection[int]) -> Guidance:
    """Each topic is taught once, whether or not the player does as it suggests."""
    replayed, taught = Game.from_dict(game.to_dict() | {"history": []}), dict[str, Lesson]()
    for step in game.history:
        if len(taught) == len(LESSONS) - 1:  # only the score is left
            break
        taught |= _due(replayed, people, taught)
        replayed.apply(step)
    topics = _due(game, people, taught)
    action = next(filter(None, (_example(game, topic) for topic in topics)), None)
    hint = _("Try it: {action}.", action=game.describe(action)) if action else ""
    return Guidance(
        lessons=list(topics.values()),
        earlier=list(taught.values()),
        step=str(action) if action else None,
        hint=hint if topics else _OWN_WAY,
        topics=len(LESSONS),
    )


def _due(game: Game, people: Collection[int], taught: Collection[str]) -> dict[str, Lesson]:
    if game.player not in people and not game.is_over():
        return {}
    topics = [topic for topic in _timely(game, taught) if topic not in taught][:2]
    return {topic: Lesson(topic, *LESSONS[topic](game)) for topic in topics}


def _timely(game: Game, taught: Collection[str]) -> Iterator[str]:
    race, kind = game.race, game.prompt.kind
    if kind == "over":
        yield "score"
        return
    yield from ("goal", "dice")
    if kind == "bonus" or (kind == "roll" and "wild" in taught):
        yield "bonus"
    if game.rolls:
        yield "bar"
    if max(race.positions) >= game.edition.no_bet:
        yield "no_bet"
    if race.finished:
        yield "finish"
    if kind == "roll" and "bet" in taught:
        yield "odds"
    if kind == "turn":
        is_late = len(game.rolls) > _PATIENCE
        yield from [a for a in _ACTIONS if a not in taught and (is_late or _example(game, a))][:1]


def _example(game: Game, topic: str) -> Action | None:
    """An action that shows the topic."""
    legal = game.legal_actions()
    if topic == "wild":
        marked = set(game.seats[game.player].concessions)
        last = [cells for row in game.edition.grid if len(cells := row.keys() - marked) == 1]
        wilds = [each for each in legal if each.wild]
        return next((each for each in wilds if {each.cell} in last), next(iter(wilds), None))
    fitting = [each for each in legal if each.kind == topic and not each.wild]
    if topic == "jersey":  # the best mark is a horse that the player has money on
        bets = game.seats[game.player].bets
        return max(fitting, key=lambda each: bets.get(each.mark or 0, 0), default=None)
    return max(fitting, key=lambda each: each.amount or 0, default=None)
