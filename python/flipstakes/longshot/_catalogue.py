"""The words for the crate's facts: questions, deeds, events and refusals."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from flipstakes._support.wording import (
    N_,
    Phrase,
    _,
    filled,
    joined,
    listed,
    listed_with_and,
    named,
    pgettext,
)
from flipstakes.longshot._abilities import movement, word_ability

Fact: TypeAlias = Mapping[str, Any]
"""A variant of one of the crate's enums. The first item is its family and its name."""

TEMPLATES = {
    "question": {
        "Roll": N_("roll the dice"),
        "Over": N_("the game is over"),
        "Turn": N_("take an action for number {number}"),
        "Bonus": N_("choose a bonus"),
        "Move": N_("move {horses} {steps}"),
        "MoveOne": N_("choose a horse to move {steps}"),
        "MoveOneWith": N_("choose a horse to move {steps} with {horses}"),
        "MoveTwo": N_("choose two horses to move {steps} each"),
        "FreeBet": N_("place a free ${dollars} bet"),
        "FreeHorse": N_("take a horse for free"),
        "FreeHelmet": N_("mark any helmet"),
        "FreeJersey": N_("mark any jersey"),
        "FreeConcession": N_("mark any concession"),
        "FreeSheetAction": N_("mark any concession or helmet or jersey"),
        "PlainJersey": N_("mark any jersey, which adds no mark"),
        "Buy": N_("buy a horse at {percent}% off"),
        "Mark": N_("add one more mark to the bar of horse {horse}"),
        "OrDecline": N_("{asked}, or decline the ability of horse {horse}"),
    },
    "deed": {
        "Roll": N_("roll horse {horse}, move {face}"),
        "Correct": N_("correct the table"),
        "WithWild": N_("use a wild and {done}"),
        "Concession": N_("mark the concession {number} at {cell}"),
        "ConcessionForRow": N_("mark the concession {number} at {cell}, completing its row"),
        "ConcessionForColumn": N_("mark the concession {number} at {cell}, completing its column"),
        "ConcessionForBoth": N_(
            "mark the concession {number} at {cell}, completing its row and column"
        ),
        "Helmet": N_("mark the helmet of horse {horse}"),
        "Jersey": N_("mark the jersey of horse {horse}"),
        "JerseyAndMark": N_("mark the jersey of horse {horse}, and {mark} on its bar"),
        "Bet": N_("bet ${dollars} on horse {horse}"),
        "FreeBet": N_("bet ${dollars} on horse {horse} for free"),
        "Buy": N_("buy horse {horse} for ${dollars}"),
        "FreeHorse": N_("take horse {horse} for free"),
        "ClearWild": N_("clear one marked wild"),
        "Pass": N_("pass"),
        "Bonus": N_("take the bonus: {gives}"),
        "Move": N_("move {horses} {steps}"),
        "Mark": N_("mark {mark} on the bar of horse {horse}"),
        "Decline": N_("decline the ability of horse {horse}"),
    },
    "reward": {
        "Cash": "${dollars}",
        "MoveOne": N_("one horse {steps}"),
        "MoveTwo": N_("two horses {steps} each"),
        "Bet": N_("a free ${dollars} bet"),
        "Helmet": N_("a free helmet"),
        "Jersey": N_("a free jersey"),
        "Horse": N_("a free horse"),
    },
    "rule": {
        "GameOver": N_("the game is over"),
        "RollFirst": N_("the dice must be rolled first"),
        "RoundUnfinished": N_("{seat} must act before the next roll"),
        "NoSuchFace": N_("the movement die has no face {face}"),
        "NotAsked": N_("it does not answer the present question: {asked}"),
        "WildOutOfTurn": N_("a wild is marked only at the start of a turn"),
        "NoWildLeft": N_("all your wilds are marked"),
        "WrongNumber": N_("the horse die shows {number}, and another number takes a wild"),
        "NoSuchCell": N_("the grid has no cell {cell}"),
        "CellMarked": N_("cell {cell} is already marked"),
        "HelmetMarked": N_("the helmet of horse {horse} is already marked"),
        "JerseyMarked": N_("the jersey of horse {horse} is already marked"),
        "BarMarked": N_("{mark} on the bar of horse {horse} is already marked"),
        "MarkMissing": N_("a jersey must add a mark to its horse's bar, unless that is full"),
        "MarkUnwanted": N_("this jersey adds no mark"),
        "Finished": N_("horse {horse} has finished"),
        "PastLine": N_("horse {horse} is past the No Bet line, and you lack its helmet"),
        "BetSize": N_("a bet is from $1 to ${most}"),
        "TooDear": N_("that costs ${cost}, and you have ${cash}"),
        "Owned": N_("horse {horse} already has an owner"),
        "NotStuck": N_("the rolled number allows an action, so you must take one"),
        "NoMarkedWild": N_("you have no marked wild to clear"),
        "MustClearWild": N_("with a marked wild you may not pass: clear it instead"),
        "BonusSpent": N_("you have no box left for the {bonus} bonus"),
        "BonusUseless": N_("the {bonus} bonus could do nothing now"),
        "NeedsOneHorse": N_("this move takes one horse"),
        "NeedsTwoHorses": N_("this move takes two different horses"),
        "NotAmong": N_("the choice is among {horses}"),
    },
    "event": {
        "BarMoves": N_("The bar moves {horses}."),
        "Finishes": N_("Horse {horse} finishes {place}."),
        "AbilityActs": N_("{card} (horse {horse}): {ability}"),
        "RivalActs": N_("The rival {does}."),
        "RivalCannotPay": N_("The rival cannot afford to {wanted}, and {does}."),
        "RivalTooLate": N_("The rival can no longer {wanted}, and {does}."),
        "PlaceCorrected": N_("Horse {horse} is {place}."),
        "SpaceCorrected": N_("Horse {horse} is on space {space}."),
        "BarCorrected": N_("The bar of horse {horse} moves {horses}."),
        "SheetCorrected": N_("{seat}: {changes}."),
        "RivalCorrected": N_("The rival: {changes}."),
        "CardsCorrected": N_("The cards are {cards}."),
        "TurnCorrected": N_("Next, {seat}: {asked}."),
    },
    "change": {
        "Cash": N_("cash ${dollars}"),
        "Bet": N_("${dollars} on horse {horse}"),
        "Concessions": N_("concessions {items}"),
        "Helmets": N_("helmets {items}"),
        "Jerseys": N_("jerseys {items}"),
        "Horses": N_("horses {items}"),
        "WildsUsed": N_("wilds used {count}"),
        "BonusesUsed": N_("bonuses used {count}"),
    },
    "rival": {
        "Buy": N_("buys horse {horse} for ${dollars}"),
        "Bet": N_("bets ${dollars} on horse {horse}"),
        "Forward": N_("moves horse {horse} forward {spaces}"),
        "Gain": N_("gains ${dollars}"),
    },
    "problem": {
        "Malformed": "{text}",
        "OutOfRange": N_("must be from {low} to {high}, not {value}"),
        "TooManyFinishers": N_("only {most} horses finish, not {count}"),
        "TooManyBonuses": N_("counts {used}, but the complete rows and columns give {lines}"),
        "AlsoOwns": N_("{seat} owns horse {horse} too"),
        "NothingChanges": N_("the correction changes nothing"),
        "QuestionOpen": N_("answer the open question before you change a card"),
    },
}

_RIVAL_WANTED = {
    "Buy": N_("buy horse {horse} for ${dollars}"),
    "Bet": N_("bet ${dollars} on horse {horse}"),
    "Forward": N_("move horse {horse} forward {spaces}"),
    "Gain": N_("gain ${dollars}"),
}
_VARYING = {"seat", "asked", "done", "does", "gives", "wanted", "ability", "changes"}
"""A fact with such a field holds a seat or another fact, so its words are not kept."""

_PLACES = (pgettext("place", "first"), pgettext("place", "second"), pgettext("place", "third"))


def word_fact(fact: Fact, names: Sequence[str] | None = None) -> Phrase:
    """Seats are called by their `names`, or else by their numbers."""
    items = tuple(fact.items())
    return _worded_once(items, None) if _VARYING.isdisjoint(fact) else _worded(items, names)


def _worded(items: tuple[tuple[str, Any], ...], names: Sequence[str] | None) -> Phrase:
    (family, name), *fields = items
    values = {key: _VALUES[key](value) if key in _VALUES else value for key, value in fields}
    if (seat := values.get("seat")) is not None:
        values["seat"] = names[seat] if names else _("seat {number}", number=seat)
    if "ability" in values:
        values["ability"] = word_ability(values["ability"], values["horse"])
    return filled(TEMPLATES[family][name], values)


_worded_once = lru_cache(maxsize=2048)(_worded)


@lru_cache(maxsize=256)
def _horses(numbers: tuple[int, ...]) -> Phrase:
    if len(numbers) > 1:
        return _("horses {numbers}", numbers=listed_with_and(numbers))
    return _("horse {number}", number=numbers[0]) if numbers else _("no horse")


# A field's name tells how its value reads.
_VALUES: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("asked", "done", "does", "gives"), word_fact),
    "wanted": lambda move: filled(_RIVAL_WANTED[move["rival"]], move),
    "horses": _horses,
    "steps": movement,
    "place": _PLACES.__getitem__,
    "bonus": lambda name: named("bonus", name),
    "card": lambda name: named("card", name),
    "cards": lambda names: listed(named("card", name) for name in names),
    "items": lambda items: listed(items) or _("none"),
    "changes": lambda changes: joined(map(word_fact, changes), "; "),
}
