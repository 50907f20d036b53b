"""The words for cards' abilities, which the crate holds as a trigger, an effect and amounts."""

from collections.abc import Iterable, Mapping
from typing import Any

from flipstakes._support.wording import N_, Phrase, _, filled, paragraph

TRIGGERS = {
    "always": N_("Your {effect}."),
    "roll": N_("When the horse die shows {number}, {effect}."),
    "row": N_("When you complete a row, {effect}."),
    "column": N_("When you complete a column, {effect}."),
    "acquire": N_("When you get this horse, {effect}."),
    "acquire_free": N_("If the free horse bonus gets you this horse, {effect}."),
    "bet": N_("When you bet on a horse, {effect}."),
    "helmeted_bet": N_("When you bet on a horse whose helmet you hold, {effect}."),
    "jersey": N_("When you mark a horse's jersey, {effect}."),
    "pair": N_("When you complete a horse's helmet and jersey pair, {effect}."),
    "cash_bonus": N_("Your cash bonus pays ${effect} more."),
    "bet_bonus": N_("Your free bet bonus is ${effect} more."),
    "forward_bonus": N_("Your forward bonuses may move each horse {effect} further."),
    "back_bonus": N_("Your backward bonuses may move each horse {effect} further."),
    "score_horses": N_("At scoring, if you own {number} or more horses, {effect}."),
    "score_rows": N_("At scoring, for each complete row, {effect}."),
    "score_unplaced": N_("At scoring, if horse {own} is unplaced, {effect}."),
    "score_lost_bets": N_("At scoring, for each unplaced horse that you bet on, {effect}."),
    "score_no_pair": N_("At scoring, if you hold no helmet and jersey pair, {effect}."),
    "score_bar_marks": N_("At scoring, for each mark on this card's bar, {effect}."),
    "score_refunds": N_("At scoring, for each $1 of bets refunded to you, {effect}."),
    "score_own_marks": N_("At scoring, for each horse of yours on this card's bar, {effect}."),
    "score_halves": N_("At scoring, for each helmet or jersey that is in no pair, {effect}."),
    "score_placed": N_("At scoring, if horse {own} places, {effect}."),
}
_BETS_OF_ONE_SIZE = {
    "bet": N_("When you bet exactly ${number} on a horse, {effect}."),
    "helmeted_bet": N_(
        "When you bet exactly ${number} on a horse whose helmet you hold, {effect}."
    ),
}
_NAME_A_HORSE = ("bet", "helmeted_bet", "jersey", "pair")

EFFECTS = {
    "gain": N_("gain ${dollars}"),
    "lose": N_("lose ${dollars}"),
    "rivals_lose": N_("each rival loses ${dollars}"),
    "take_from_owner": N_("take up to ${dollars} from a rival who owns {it}"),
    "discount": N_("you may buy a horse at {amount}% off"),
    "plain_jersey": N_("you may take a jersey that adds no mark"),
    "clear_wild": N_("clear one marked wild"),
    "concession": N_("you may mark any concession"),
    "sheet_action": N_("you may take any concession, helmet or jersey action"),
    "free_bet": N_("get a free ${dollars} bet on {it}"),
    "mark_bar": N_("you may add one more mark to the bar for {it}"),
    "move_it": N_("you may move {it} {steps}"),
    "move_its_space": N_("you may move {it} and all on its space {steps}"),
    "move_it_and_another": N_("you may move {it} and one other horse {steps}"),
    "move_any": N_("you may move any horse {steps}"),
    "move_trailing": N_("you may move a horse that is not leading {steps}"),
    "boost": "{amount}",
    "nearby_concession": N_("concession may be up to {amount} off the roll"),
    "free_first_bet": N_("bet action is free on a horse that you have no bet on"),
}
_REPEATED = {
    "plain_jersey": N_("you may take {amount} jerseys that add no marks"),
    "clear_wild": N_("clear {amount} marked wilds"),
}


def word_abilities(abilities: Iterable[Mapping[str, Any]], horse: int) -> Phrase:
    """The text on the card of this horse."""
    return paragraph(*(word_ability(each, horse) for each in abilities)) or _("No ability.")


def word_ability(ability: Mapping[str, Any], horse: int) -> Phrase:
    trigger, effect, amount = ability["trigger"], ability["effect"], ability["amount"]
    it = _("it") if trigger in _NAME_A_HORSE else _("horse {number}", number=horse)
    does = _REPEATED[effect] if amount > 1 and effect in _REPEATED else EFFECTS[effect]
    values = {"amount": amount, "dollars": amount, "steps": movement(amount), "it": it}
    when = (ability["number"] and _BETS_OF_ONE_SIZE.get(trigger)) or TRIGGERS[trigger]
    return filled(when, {"effect": filled(does, values), "number": ability["number"], "own": horse})


def movement(steps: int) -> Phrase:
    if steps < 0:
        return _("back {spaces}", spaces=-steps)
    return _("forward {spaces}", spaces=steps)
