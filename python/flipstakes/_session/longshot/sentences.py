"""Long Shot in plain sentences, for every view of a session."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from functools import lru_cache

from flipstakes._session.base import YOU
from flipstakes._support.text import printable
from flipstakes._support.wording import capitalised
from flipstakes.longshot import (
    Action,
    Advice,
    Card,
    Edition,
    Forecast,
    Game,
    LogEntry,
    Odds,
    Race,
    Seat,
)
from flipstakes.longshot._internal import RIVAL, reward, step_kind

PLACES = ("1st", "2nd", "3rd")
SCORE_ITEMS = ("Purses", "Bets", "Pairs", "Cash", "Abilities", "Total")
ABOUT = {
    "roll": "One die picks a horse and the other moves it. The horses on its bar move 1 too.",
    "concession": "Crossing off a whole row or column of your grid earns a bonus.",
    "helmet": "It lets you bet on this horse past the No Bet line, and scores with the jersey.",
    "jersey": "It adds a horse to this one's bar, to move 1 whenever this one is rolled.",
    "bet": "A bet pays several times over if the horse is among the first three.",
    "wild": "Spend one of your wilds to act as if the die showed any number.",
}
ENDING = (
    "Eight horses race until three have finished. That last round is played to its end, and the "
    "richest player wins. A tie goes to the owner of the best-placed horse."
)
_RACES = 200_000
_OTHERS_TOLD = 3


def rules(edition: Edition) -> str:
    """For `drawing.prose`. It fits 80 x 24."""
    purses = ", ".join(f"${purse}" for purse in edition.purses)
    return f"""\
{ENDING}
Each round, one die picks a horse and the other moves it, and the horses on its bar move 1. \
Then everyone takes one action for the rolled number:
Bet\tUp to ${edition.max_bet} on that horse. For 1st, 2nd or 3rd each dollar pays what the \
track shows. Bets close at the No Bet line; an unplaced horse past it pays \
${edition.refund} a dollar.
Own it\tBuy the horse. You get its card's ability, and a purse if it places: {purses}.
Helmet\tYou may bet on that horse even past the No Bet line.
Jersey\tAdd any horse to that horse's bar. A helmet and jersey of the same horse are a pair, \
worth ${edition.pair_value}.
Concession\tCross that number off your grid. Each full row or column gives a bonus: cash, a free \
bet, horse, helmet or jersey, or moving horses forward or back (never over the finish).
Wild\t{edition.wilds} times a game, act on any number. If the roll allows you nothing, you may \
win one back instead.
Score\tPurses + bets + pairs + cash + abilities.
Odds\tWin is a horse's chance of 1st, and Value is what $1 on it returns on average. They are a \
forecast that allows for the players' actions."""


def solo_rules(edition: Edition) -> str:
    """For `drawing.prose`, too."""
    solo = edition.solo
    bets = listed(f"${dollars} on {horse}" for horse, dollars in solo.bets.items())
    rows = (
        f"Move {move}\t" + "; ".join(f"{horse}: {text}" for horse, text in enumerate(actions, 1))
        for move, actions in solo.actions.items()
    )
    return "\n".join(
        [
            f"You must end richer than the rival, who starts with ${solo.cash} and bets: {bets}. "
            "After each roll it acts for the rolled horse, before you do. If it cannot pay, or the "
            f"action is closed, it gains ${solo.otherwise}. It uses no abilities. "
            + solo_label(edition),
            *rows,
        ]
    )


def all_rules(game: Game) -> str:
    solo = [solo_rules(game.edition)] if game.rival else []
    return "\n".join([rules(game.edition), *solo])


def solo_label(edition: Edition) -> str:
    if edition.solo == Edition().solo:
        return "This solo sheet is a stand-in for the one in the box."
    return f"The solo sheet is {printable(edition.solo.name)}."


@lru_cache(maxsize=4)
def odds(race: Race) -> Odds:
    """The bare odds, quick enough to draw with: a few milliseconds."""
    return race.odds(_RACES, seed=0, threads=1)


def told(entry: LogEntry, names: Sequence[str]) -> list[str]:
    """For an entry of `game.log(names)`."""
    is_correction = step_kind(entry.step) == "correction"
    head = "Corrected." if is_correction else f"{names[entry.seat]}: {entry.text}."
    return [head, *map(printable, entry.effects)]


def sheets(game: Game) -> list[Seat]:
    """The seats, and then the solo rival's sheet."""
    return [*game.seats, *filter(None, [game.rival])]


def sheet_names(game: Game, names: Sequence[str]) -> list[str]:
    """A name for each of `sheets`."""
    return [*names[: game.players], *[RIVAL] * (game.players == 1)]


def sheet_chances(forecast: Forecast) -> list[float]:
    """Each seat's chance to win, and then what a solo rival's would be."""
    chances: list[float] = forecast.win_chances.tolist()
    return [*chances, 1 - chances[0]]


def alternatives(group: Sequence[Advice]) -> str:
    """The rest of a group of advice, or nothing."""
    others = [str(each.action) for each in group[1:]]
    more = f", and {len(others) - _OTHERS_TOLD} more" * (len(others) > _OTHERS_TOLD)
    return f"About as good: {listed(others[:_OTHERS_TOLD])}{more}." * bool(others)


def bonus_label(game: Game, action: Action) -> str:
    """With the player's own amounts, which abilities may raise, if the bonus is allowed."""
    return capitalised(reward(game, action.bonus or ""))


def ability(card: Card) -> str:
    return f"{printable(card.name)}: {card.text}"


def owners(game: Game) -> dict[int, int]:
    """For each horse that has one, the index of its owner in `sheets`."""
    return {horse: number for number, seat in enumerate(sheets(game)) for horse in seat.horses}


def listed(items: Iterable[object], none: str = "none") -> str:
    return ", ".join(map(str, items)) or none


def bonuses_left(game: Game, number: int) -> str:
    used = game.seats[number].bonuses_used
    left = {name: each.boxes - used.get(name, 0) for name, each in game.edition.bonuses.items()}
    return listed(
        name.replace("_", " ") + (f" x{count}" if count > 1 else "")
        for name, count in left.items()
        if count
    )


def verdict(game: Game, names: Sequence[str]) -> str:
    if (rival := game.rival_score()) and not game.winners():
        return f"The rival wins with ${rival.total}, against ${game.scores()[0].total}."
    winners = [names[number] for number in game.winners()]
    verb = "share the win" if len(winners) > 1 else "win" if winners == [YOU] else "wins"
    return f"{' and '.join(winners)} {verb} with ${game.scores()[game.winners()[0]].total}."


def ranking(game: Game) -> list[tuple[int, tuple[int, ...]]]:
    """The index of each of `sheets` and its `SCORE_ITEMS`, the winners first."""
    winners = game.winners() or [game.players]
    scores = [*game.scores(), *filter(None, [game.rival_score()])]
    rows = [(number, astuple(score)) for number, score in enumerate(scores)]
    return sorted(rows, key=lambda row: (row[0] not in winners, -row[1][-1]))


def podium(game: Game) -> str:
    places = zip(PLACES, game.race.finished, strict=False)
    return listed(f"horse {horse} is {place}" for place, horse in places)
