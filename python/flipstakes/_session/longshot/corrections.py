"""Reads a typed correction, such as `Ann cash +3`, into edits."""

import re
from collections.abc import Sequence
from typing import Literal

from flipstakes._session.longshot import schema
from flipstakes._session.longshot.schema import Edit, Sheet, TableState
from flipstakes._support.text import shorten
from flipstakes.longshot._internal import parse_numbers

CORRECTION_HELP = """\
Cash\tAnn cash 9, or Ann cash +3, or Ann cash -2
Bets\tAnn bet 4 on 5, or Ann bet +2 on 5
Sheet\tAnn helmet 5, Ann jersey 5, Ann horse 5, Ann cell b3; with a minus, as in -5, to undo one
Used up\tAnn wilds 1, or Ann wilds -1; Ann bonus cash, or Ann bonus -cash
Horses\thorse 3 space 7, horse 3 forward 2, horse 3 back 1, finished 4 1, finished none
Bars\tbar 3 +5, or bar 3 -5
Cards\tcard Laundry Day; card blank 3 is for a card that this edition lacks
Turn\tnext Ann, rolled 5, rolled none"""

_AMOUNT = r"([-+]?) ?\$?(\d{1,9})"
_SHEET = re.compile(
    r"(?:(?P<name>.+?):? )?(?P<field>cash|bets?|wilds?|helmets?|jerseys?|horses?|cells?|"
    r"concessions?|bonus) (?P<value>[^:]+)"
)
_HELD: dict[str, Literal["helmets", "jerseys", "horses"]] = {
    "helmet": "helmets",
    "jersey": "jerseys",
    "horse": "horses",
}


def parse_correction(text: str, state: TableState) -> list[Edit]:
    """A sheet's correction without a name is for the seat that is to act."""
    line = " ".join(text.casefold().replace("\N{MINUS SIGN}", "-").split())
    names = [seat.name for seat in state.seats]
    if (edits := _race(line, state)) is not None:
        return edits
    if found := re.fullmatch(r"next (.+)", line):
        seat = seat_named(found[1], [each.name for each in state.seats if not each.is_rival])
        return [schema.SetPlayer(seat) if state.rolled else schema.SetActive(seat)]
    if found := re.fullmatch(r"rolled (\d|none)", line):
        return [schema.SetRolled(None if found[1] == "none" else _horse(found[1]))]
    if found := _SHEET.fullmatch(line):
        seat = seat_named(found["name"], names) if found["name"] else state.player
        field = found["field"] if found["field"] == "bonus" else found["field"].removesuffix("s")
        if edit := _sheet(field, found["value"], seat, state.seats[seat]):
            return [edit]
    raise ValueError(
        f"cannot read {shorten(text.strip(), 40)!r}; "
        f"corrections read like '{names[0]} cash +3' and 'horse 5 back 2'"
    )


def _race(line: str, state: TableState) -> list[Edit] | None:
    if found := re.fullmatch(r"horse (\d) (space|at|on|to|forward|back|\+|-) ?(\d{1,9})", line):
        horse, space = state.horses[_horse(found[1]) - 1], int(found[3])
        if sign := {"forward": 1, "+": 1, "back": -1, "-": -1}.get(found[2]):
            if horse.place:
                raise ValueError(
                    f"horse {horse.horse} has finished; to put it back, name its space"
                )
            # As for any ability, it stops at the start and on the last space.
            start = state.edition.starts[horse.horse - 1]
            space = min(max(horse.position + sign * space, start), state.edition.finish - 1)
        return [schema.SetSpace(horse.horse, space)]
    if found := re.fullmatch(r"finished (.+)", line):
        finished = [] if found[1] == "none" else parse_numbers("finished", found[1])
        if len(set(finished)) < len(finished):
            raise ValueError("finished lists a horse twice")
        edits: list[Edit] = [schema.SetPlace(each.horse, None) for each in state.horses]
        return [*edits, *(schema.SetPlace(_horse(n), at) for at, n in enumerate(finished, 1))]
    if found := re.fullmatch(r"bar (\d):? ([-+]?) ?(\d)", line):
        return [schema.SetMark(_horse(found[1]), _horse(found[3]), found[2] != "-")]
    if found := re.fullmatch(r"cards? (.+)", line):
        return _cards(found[1], state)
    return None


def _cards(name: str, state: TableState) -> list[Edit]:
    """A name that is no card's goes to every horse: it is a set's, or else it is refused."""
    letters, cards = "".join(name.split()), list(enumerate(state.edition.cards, 1))
    for horse, options in cards:
        if any("".join(each.name.casefold().split()) == letters for each in options):
            return [schema.SetCard(horse, name)]
    return [schema.SetCard(horse, name) for horse, _ in cards]


def _sheet(field: str, value: str, seat: int, sheet: Sheet) -> Edit | None:
    if field == "cash" and (found := re.fullmatch(_AMOUNT, value)):
        return schema.SetCash(seat, _changed(sheet.cash, found[1], found[2]))
    if field == "wild" and (found := re.fullmatch(_AMOUNT, value)):
        return schema.SetWilds(seat, _changed(sheet.wilds_used, found[1], found[2]))
    if field == "bet" and (found := re.fullmatch(rf"{_AMOUNT} on (?:horse )?(\d)", value)):
        horse = _horse(found[3])
        return schema.SetBet(seat, horse, _changed(sheet.bets.get(horse, 0), found[1], found[2]))
    if field in _HELD and (found := re.fullmatch(r"([-+]?) ?(\d)", value)):
        return schema.SetHeld(seat, _HELD[field], _horse(found[2]), found[1] != "-")
    if field in ("cell", "concession") and (found := re.fullmatch(r"([-+]?) ?([a-z]\d)", value)):
        return schema.SetCell(seat, found[2], found[1] != "-")
    if field == "bonus" and (found := re.fullmatch(r"([-+]?) ?([a-z_ ]+)", value)):
        bonus = found[2].replace(" ", "_")
        times = _changed(sheet.bonuses_used.get(bonus, 0), found[1] or "+", "1")
        return schema.SetBonus(seat, bonus, times)
    return None


def _changed(old: int, sign: str, digits: str) -> int:
    """What is taken away stops at zero, as cash does by the rules."""
    return max(old + int(sign + digits), 0) if sign else int(digits)


def _horse(digit: str | int) -> int:
    if not 1 <= int(digit) <= 8:
        raise ValueError(f"horses are 1 to 8, not {digit}")
    return int(digit)


def seat_named(name: str, names: Sequence[str]) -> int:
    known = [each.casefold() for each in names]
    if (wanted := name.casefold()) not in known and (
        wanted := wanted.removesuffix("'s")
    ) not in known:
        raise ValueError(
            f"nobody is called {shorten(name, 20)!r}; the seats are {', '.join(names)}"
        )
    return known.index(wanted)
