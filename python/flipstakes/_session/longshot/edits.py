"""Carries out the edits of a correction, with all that must follow from each."""

from collections.abc import Iterable
from typing import Any, TypeVar, assert_never

from flipstakes._session.longshot import schema
from flipstakes._session.longshot.schema import Draft, Edit, Sheet
from flipstakes.longshot import Game

T = TypeVar("T", int, str)

_SHEET = ("cash", "bets", "concessions", "helmets", "jerseys", "horses", "wilds_used")


def drafted(game: Game, seats: list[Sheet], edits: Iterable[Edit]) -> Draft:
    """`seats` become the draft's own."""
    race = game.race
    draft = Draft(
        cards=[card.name for card in race.cards],
        positions=list(race.positions),
        finished=list(race.finished),
        printed=[card.marks for card in race.cards],
        marks=[list(race.marks.get(card.horse, ())) for card in race.cards],
        seats=seats,
        rolled=game.rolled,
        active=game.active,
        player=game.player if game.rolled else game.active,
    )
    for edit in edits:
        if getattr(edit, "seat", -1) >= len(seats):
            raise ValueError(f"the table has {len(seats)} sheets")
        _apply(edit, draft, game)
    return draft


def race_fields(draft: Draft) -> dict[str, Any]:
    """As `Race` takes them."""
    fields = {"cards": draft.cards, "positions": draft.positions, "finished": draft.finished}
    return fields | {"marks": dict(enumerate(draft.marks, 1))}


def table_fields(draft: Draft) -> dict[str, Any]:
    """As `Game.correct` takes them. It keeps only those that change."""
    sheets = [
        (seat.is_rival, {name: getattr(seat, name) for name in (*_SHEET, "bonuses_used")})
        for seat in draft.seats
    ]
    return race_fields(draft) | {
        "seats": [sheet for is_rival, sheet in sheets if not is_rival],
        "rival": next((sheet for is_rival, sheet in sheets if is_rival), None),
        "rolled": draft.rolled or 0,
        "active": draft.active,
        "player": draft.player if draft.rolled else None,
    }


def _apply(edit: Edit, draft: Draft, game: Game) -> None:
    finish, seats = game.edition.finish, draft.seats
    match edit:
        case schema.SetSpace(horse, space):
            draft.positions[horse - 1] = space
            _set(draft.finished, horse, space == finish)
        case schema.SetPlace(horse, None):
            draft.positions[horse - 1] = min(draft.positions[horse - 1], finish - 1)
            _set(draft.finished, horse, False)
        case schema.SetPlace(horse, place):
            draft.positions[horse - 1] = finish
            _set(draft.finished, horse, False)
            draft.finished.insert((place or 1) - 1, horse)
        case schema.SetMark(horse, mark, is_marked):
            if not is_marked and mark in draft.printed[horse - 1]:
                raise ValueError(f"{mark} is printed on that card; an edition file can change that")
            _set(draft.marks[horse - 1], mark, is_marked)
        case schema.SetCard(horse, name):
            card = game.edition.market([name])[horse - 1]
            draft.cards[horse - 1], draft.printed[horse - 1] = card.name, card.marks
        case schema.SetCash(seat, dollars):
            seats[seat].cash = dollars
        case schema.SetBet(seat, horse, dollars):
            seats[seat].bets[horse] = dollars
        case schema.SetHeld(seat, part, horse, is_held):
            for other in seats if part == "horses" and is_held else ():  # a horse has one owner
                _set(other.horses, horse, False)
            _set(getattr(seats[seat], part), horse, is_held)
        case schema.SetCell(seat, cell, is_marked):
            _set(seats[seat].concessions, cell, is_marked)
        case schema.SetWilds(seat, used):
            seats[seat].wilds_used = used
        case schema.SetBonus(seat, bonus, used):
            seats[seat].bonuses_used[bonus] = used
        case schema.SetStart(seat, card):
            if card >= len(cards := game.edition.starting_cards):
                raise ValueError(f"the edition has {len(cards)} starting cards")
            seats[seat].bets = dict.fromkeys(seats[seat].bets, 0) | dict(cards[card].bets)
            seats[seat].concessions = list(cards[card].concessions)
        case schema.SetRolled(rolled):
            draft.rolled, draft.player = rolled, draft.player if rolled else draft.active
        case schema.SetActive(seat):
            draft.active = draft.player = seat
        case schema.SetPlayer(seat):
            draft.player = seat
        case _:
            assert_never(edit)


def _set(items: list[T], item: T, is_in: bool) -> None:
    if is_in and item not in items:
        items.append(item)
    elif not is_in and item in items:
        items.remove(item)
