"""What the guided game says of each topic: a title, and a text with that game's own figures."""

from collections.abc import Callable
from typing import TypeAlias

from flipstakes._support.wording import Phrase, _, listed, paragraph
from flipstakes.longshot import Game

Words: TypeAlias = tuple[Phrase, Phrase]


def _goal(game: Game) -> Words:
    return _("The goal"), _(
        "Eight horses race, and none is yours yet. You bet on them, buy them and nudge them along. "
        "When three have finished, the richest player wins. You start with ${cash}, and your sheet "
        "already has two free bets.",
        cash=game.edition.starting_cash,
    )


def _dice(game: Game) -> Words:
    return _("The dice"), _(
        "Each round begins with a roll. The coloured die picks a horse, and the white die says how "
        "far it runs. Then every player takes one action for that horse's number."
    )


def _bar(game: Game) -> Words:
    horse, move = game.rolls[-1]
    return _("The bar"), _(
        "Horse {horse} ran {move}. The horses on its bar, at the right of its lane, always follow "
        "by one space. This time that was {others}.",
        horse=horse,
        move=move,
        others=listed(game.race.bars[horse]) or _("none"),
    )


def _bet(game: Game) -> Words:
    horse = game.rolls[-1].horse
    first, second, third = game.edition.odds[horse - 1]
    return _("Bet"), _(
        "There are five actions, and the first is to bet up to ${most} on the rolled horse. Each "
        "dollar on horse {horse} pays ${first} if it is 1st, ${second} if 2nd and ${third} if 3rd.",
        most=game.edition.max_bet,
        horse=horse,
        first=first,
        second=second,
        third=third,
    )


def _concession(game: Game) -> Words:
    return _("Concession"), _(
        "You act on every roll, the other player's too. This action is free: cross the rolled "
        "number off the grid on your sheet. A full row or column earns a bonus."
    )


def _buy(game: Game) -> Words:
    return _("Own it"), _(
        "You can buy the rolled horse at its price in the market. Its owner gets the ability on "
        "its card, and a purse if it is among the first three: {purses}.",
        purses=listed(f"${purse}" for purse in game.edition.purses),
    )


def _helmet(game: Game) -> Words:
    return _("Helmet"), _(
        "Bets on a horse close near the finish. Its helmet is free, and lets you go on betting "
        "when the others cannot."
    )


def _jersey(game: Game) -> Words:
    return _("Jersey"), _(
        "A jersey is free, and adds any horse to the rolled one's bar, so choose one that you have "
        "money on. A horse's helmet and jersey together score ${dollars}.",
        dollars=game.edition.pair_value,
    )


def _wild(game: Game) -> Words:
    return _("Wild"), _(
        "Is the number of no use? {wilds} times a game you may spend a wild, and act as if the die "
        "showed any other. That moves no horse.",
        wilds=game.edition.wilds,
    )


def _bonus(game: Game) -> Words:
    return _("Bonuses"), _(
        "Each full row or column lets you pick a bonus from your sheet: cash, a free bet, helmet, "
        "jersey or horse, or moving horses forward or back. Each box serves once."
    )


def _odds(game: Game) -> Words:
    return _("Odds"), _(
        "Beside each lane, Win is the horse's chance to come first, and Value is what $1 on it "
        "returns on average. A bet is worth its money when that is above $1."
    )


def _no_bet(game: Game) -> Words:
    positions = game.race.positions
    return _("The No Bet line"), _(
        "Horse {horse} has crossed the red line, so only those with its helmet may still bet on "
        "it. If a horse past the line is not among the first three, each dollar on it pays "
        "${refund}. Short of the line it pays nothing.",
        horse=positions.index(max(positions)) + 1,
        refund=game.edition.refund,
    )


def _finish(game: Game) -> Words:
    return _("The finish"), _(
        "Horse {horse} has won. Only the dice take a horse over the finish, and never a bonus. "
        "The round in which the third horse finishes is the last.",
        horse=game.race.finished[0],
    )


def _score(game: Game) -> Words:
    score = game.scores()[0]
    sums = _(
        "You have ${purse} in purses, ${bets} from bets, ${pairs} for pairs, ${cash} in cash and "
        "${abilities} from abilities, which makes ${total}.",
        purse=score.purse,
        bets=score.bets,
        pairs=score.sets,
        cash=score.cash,
        abilities=score.abilities,
        total=score.total,
    )
    end = _(
        "That is the whole game. The suggestions only showed the rules, so the review may know "
        "better ones."
    )
    return _("The score"), paragraph(sums, end)


LESSONS: dict[str, Callable[[Game], Words]] = {
    "goal": _goal,
    "dice": _dice,
    "bar": _bar,
    "bet": _bet,
    "concession": _concession,
    "buy": _buy,
    "helmet": _helmet,
    "jersey": _jersey,
    "wild": _wild,
    "bonus": _bonus,
    "odds": _odds,
    "no_bet": _no_bet,
    "finish": _finish,
    "score": _score,
}
