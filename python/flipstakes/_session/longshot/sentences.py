"""Long Shot's phrases that no fact of the crate gives: rules, names and results."""

from collections.abc import Sequence
from functools import lru_cache

from flipstakes._players import parse_player
from flipstakes._session.base import YOU
from flipstakes._session.schema import Rule
from flipstakes._support.text import printable
from flipstakes._support.wording import (
    N_,
    Phrase,
    _,
    filled,
    joined,
    listed,
    listed_with_and,
    named,
    paragraph,
    pgettext,
)
from flipstakes.longshot import Card, Edition, Game
from flipstakes.longshot._internal import Participant

PLACES = (_("1st"), _("2nd"), _("3rd"))
SCORE_ITEMS = [_("Purses"), _("Bets"), _("Pairs"), _("Cash"), _("Abilities"), _("Total")]
BOT_NAMES = {
    "random": pgettext("bot", "Random"),
    "greedy": pgettext("bot", "Greedy"),
    "steady": pgettext("bot", "Steady"),
    "expert": pgettext("bot", "Expert"),
    "master": pgettext("bot", "Master"),
}
DIFFICULTIES = {"easy": _("Easy"), "normal": _("Normal"), "hard": _("Hard")}
ENDING = _(
    "Eight horses race until three have finished. That last round is played to its end, and the "
    "richest player wins. A tie goes to the owner of the best-placed horse."
)
RACE_HELP = [
    Rule(
        None,
        _(
            "Tap each roll: first the horse die, then the other. The horses on its bar move by "
            "themselves."
        ),
    ),
    Rule(
        _("Correct"),
        _(
            "Enter there each mark that a jersey adds to a bar, and each move by a bonus or an "
            "ability."
        ),
    ),
    Rule(
        _("Odds"),
        _(
            "Win is a horse's chance of 1st, and Value is what $1 on it returns on average, if "
            "nobody acts again."
        ),
    ),
]
_BONUSES = {
    "cash": "${amount}",
    "back_two": N_("2 horses \u2212{amount}"),
    "back_one": N_("1 horse \u2212{amount}"),
    "forward_two": N_("2 horses +{amount}"),
    "forward_one": N_("1 horse +{amount}"),
    "bet": N_("${amount} bet"),
    "helmet": N_("Helmet"),
    "jersey": N_("Jersey"),
    "horse": N_("Free horse"),
}
_RIVAL_ACTIONS = {
    "buy": N_("buy"),
    "bet": N_("bet {amount}"),
    "forward": N_("forward {spaces}"),
    "gain": N_("gain {amount}"),
}


def assumption(seats: Sequence[Participant]) -> Phrase:
    """What a forecast takes each seat to play like. A Python player is as unknown as a person."""
    known = [bool(seat.bot and parse_player(seat.bot).builtin) for seat in seats]
    if all(known):
        return _("A forecast, with each bot at its own strength")
    if any(known):
        return _("Forecast: people play like Steady, bots as they do")
    return _("A forecast, if people play like the Steady bot")


def rules(game: Game) -> list[Rule]:
    """Those for several players fit 80 x 24."""
    edition = game.edition
    round_ = _(
        "Each round, one die picks a horse and the other moves it, and the horses on its bar move "
        "1. Then everyone takes one action for the rolled number:"
    )
    bet = _(
        "Up to ${most} on that horse. For 1st, 2nd or 3rd each dollar pays what the track shows. "
        "Bets close at the No Bet line; an unplaced horse past it pays ${refund} a dollar.",
        most=edition.max_bet,
        refund=edition.refund,
    )
    buy = _(
        "Buy the horse. You get its card's ability, and a purse if it places: {purses}.",
        purses=listed(f"${purse}" for purse in edition.purses),
    )
    jersey = _(
        "Add any horse to that horse's bar. A helmet and jersey of the same horse are a pair, "
        "worth ${dollars}.",
        dollars=edition.pair_value,
    )
    concession = _(
        "Cross that number off your grid. Each full row or column gives a bonus: cash, a free bet, "
        "horse, helmet or jersey, or moving horses forward or back (never over the finish)."
    )
    wild = _(
        "{wilds} times a game, act on any number. If the roll allows you nothing, you may win one "
        "back instead.",
        wilds=edition.wilds,
    )
    odds = _(
        "Win is a horse's chance of 1st, and Value is what $1 on it returns on average. They are a "
        "forecast that allows for the players' actions."
    )
    return [
        Rule(None, ENDING),
        Rule(None, round_),
        Rule(_("Bet"), bet),
        Rule(_("Own it"), buy),
        Rule(_("Helmet"), _("You may bet on that horse even past the No Bet line.")),
        Rule(_("Jersey"), jersey),
        Rule(_("Concession"), concession),
        Rule(_("Wild"), wild),
        Rule(_("Final score"), _("Purses + bets + pairs + cash + abilities.")),
        Rule(_("Odds"), odds),
        *(_solo_rules(edition, game.difficulty) if game.difficulty else ()),
    ]


def _solo_rules(edition: Edition, difficulty: str) -> list[Rule]:
    solo, rival = edition.solo, Game(1, edition=edition, difficulty=difficulty).rival
    assert rival
    bets = (_("${dollars} on {horse}", dollars=d, horse=horse) for horse, d in solo.bets.items())
    text = _(
        "You must end richer than the rival, who starts with ${cash} and bets: {bets}. After each "
        "roll it acts for the rolled horse, before you do. If it cannot pay, or the action is "
        "closed, it gains ${otherwise}. It uses no abilities.",
        cash=rival.cash,
        bets=listed(bets) or _("none"),
        otherwise=solo.otherwise,
    )
    rows = [Rule(_("Solo"), paragraph(text, solo_note(edition)))]
    for face, actions in solo.actions.items():
        cells = (joined([n, rival_action(each)], ": ") for n, each in enumerate(actions, 1))
        rows.append(Rule(_("Move {face}", face=face), joined(cells, "; ")))
    return rows


def solo_note(edition: Edition) -> Phrase:
    if edition.solo == Edition().solo:
        return _("This solo sheet is a stand-in for the one in the box.")
    return _("The solo sheet is {name}.", name=printable(edition.solo.name))


def rival_action(notation: str) -> Phrase:
    """For an action as an edition's file spells it."""
    verb, *amounts = notation.split()
    return filled(_RIVAL_ACTIONS[verb], dict.fromkeys(("amount", "spaces"), "".join(amounts)))


def bonus_label(name: str, amount: int) -> Phrase:
    """Short enough for its box on a sheet."""
    return filled(_BONUSES[name], {"amount": amount})


@lru_cache(maxsize=256)
def card_name(name: str) -> Phrase:
    return named("card", printable(name))


@lru_cache(maxsize=64)
def ability(card: Card) -> Phrase:
    return _("{name}: {text}", name=card_name(card.name), text=card.text)


def verdict(game: Game, names: Sequence[str]) -> Phrase:
    scores, winners = game.scores(), game.winners()
    if (rival := game.rival_score()) and not winners:
        return _(
            "The rival wins with ${most}, against ${own}.", most=rival.total, own=scores[0].total
        )
    total = scores[winners[0]].total
    if len(winners) > 1:
        called = listed_with_and(names[seat] for seat in winners)
        return _("{names} share the win with ${total}.", names=called, total=total)
    if (name := names[winners[0]]) is YOU:
        return _("You win with ${total}.", total=total)
    return _("{name} wins with ${total}.", name=name, total=total)


def podium(game: Game) -> Phrase:
    places = zip(PLACES, game.race.finished, strict=False)
    return listed(_("horse {horse} is {place}", horse=n, place=place) for place, n in places)


def race_ending(game: Game) -> Phrase:
    return _("The race is over: {podium}", podium=podium(game))
