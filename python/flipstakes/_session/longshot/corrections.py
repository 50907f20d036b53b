"""Reads a typed correction, such as `Ann cash +3`, into the fields of `Game.correct`."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from flipstakes._session.longshot import sentences
from flipstakes._support.text import shorten
from flipstakes.longshot import Game, Seat
from flipstakes.longshot._internal import parse_numbers

Fields = dict[str, Any]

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
_HELD = {"helmet": "helmets", "jersey": "jerseys", "horse": "horses"}


def parse_correction(text: str, game: Game, names: Sequence[str]) -> Fields:
    """A sheet's correction without a name is for the seat that is to act."""
    line = " ".join(text.casefold().replace("\N{MINUS SIGN}", "-").split())
    if (fields := _race(line, game) or _turn(line, game, names)) is not None:
        return fields
    if found := _SHEET.fullmatch(line):
        sheets = sentences.sheets(game)
        called = sentences.sheet_names(game, names)
        seat = seat_named(found["name"], called) if found["name"] else game.player
        field = found["field"] if found["field"] == "bonus" else found["field"].removesuffix("s")
        if changes := _sheet(field, found["value"], sheets[seat]):
            by_seat = {seat: changes}
            for other, sheet in enumerate(sheets):  # a horse has one owner
                if other != seat and (taken := {*sheet.horses} & {*changes.get("horses", ())}):
                    by_seat[other] = {"horses": {*sheet.horses} - taken}
            return {"rival": by_seat.pop(game.players, None), "seats": by_seat}
    raise ValueError(
        f"cannot read {shorten(text.strip(), 40)!r}; "
        f"corrections read like '{names[0]} cash +3' and 'horse 5 back 2'"
    )


def _race(line: str, game: Game) -> Fields | None:
    race, finish = game.race, game.edition.finish
    positions, finished = list(race.positions), list(race.finished)
    if found := re.fullmatch(r"horse (\d) (space|at|on|to|forward|back|\+|-) ?(\d{1,9})", line):
        horse, number = _horse(found[1]), int(found[3])
        if sign := {"forward": 1, "+": 1, "back": -1, "-": -1}.get(found[2]):
            if horse in finished:
                raise ValueError(f"horse {horse} has finished; to put it back, name its space")
            # As for any ability, it stops at the start and on the last space.
            number = min(max(positions[horse - 1] + sign * number, 0), finish - 1)
        positions[horse - 1] = number
        if (number == finish) != (horse in finished):
            finished = (
                [*finished, horse] if number == finish else [n for n in finished if n != horse]
            )
        return {"positions": positions, "finished": finished}
    if found := re.fullmatch(r"finished (.+)", line):
        finished = [] if found[1] == "none" else parse_numbers("finished", found[1])
        spaces = [
            finish if n in finished else min(at, finish - 1) for n, at in enumerate(positions, 1)
        ]
        return {"positions": spaces, "finished": finished}
    if found := re.fullmatch(r"bar (\d):? ([-+]?) ?(\d)", line):
        card, mark = _horse(found[1]), _horse(found[3])
        if found[2] == "-" and mark in game.cards[card - 1].marks:
            raise ValueError(f"{mark} is printed on that card; an edition file can change that")
        return {"marks": race.marks | {card: _toggled(race.marks.get(card, ()), found[2], mark)}}
    if found := re.fullmatch(r"cards? (.+)", line):
        return {"cards": _with_card(game, found[1])}
    return None


def _with_card(game: Game, name: str) -> list[str]:
    market = game.edition.market([name])
    letters = "".join(name.split())
    named = [card for card in market if "".join(card.name.casefold().split()) == letters]
    by_horse = {card.horse: card.name for card in (*game.cards, *(named or market))}
    return list(by_horse.values())


def _turn(line: str, game: Game, names: Sequence[str]) -> Fields | None:
    if found := re.fullmatch(r"next (.+)", line):
        return {"active" if game.rolled is None else "player": seat_named(found[1], names)}
    if found := re.fullmatch(r"rolled (\d|none)", line):
        return {"rolled": 0 if found[1] == "none" else _horse(found[1])}
    return None


def _sheet(field: str, value: str, sheet: Seat) -> Fields | None:
    if field in ("cash", "wild") and (found := re.fullmatch(_AMOUNT, value)):
        name = "cash" if field == "cash" else "wilds_used"
        return {name: _changed(getattr(sheet, name), found[1], found[2])}
    if field == "bet" and (found := re.fullmatch(rf"{_AMOUNT} on (?:horse )?(\d)", value)):
        horse = _horse(found[3])
        return {
            "bets": {**sheet.bets, horse: _changed(sheet.bets.get(horse, 0), *found.group(1, 2))}
        }
    if field in _HELD and (found := re.fullmatch(r"([-+]?) ?(\d)", value)):
        return {_HELD[field]: _toggled(getattr(sheet, _HELD[field]), found[1], _horse(found[2]))}
    if field in ("cell", "concession") and (found := re.fullmatch(r"([-+]?) ?([a-z]\d)", value)):
        return {"concessions": _toggled(sheet.concessions, found[1], found[2])}
    if field == "bonus" and (found := re.fullmatch(r"([-+]?) ?([a-z_ ]+)", value)):
        bonus = found[2].replace(" ", "_")
        times = _changed(sheet.bonuses_used.get(bonus, 0), found[1] or "+", "1")
        return {"bonuses_used": {**sheet.bonuses_used, bonus: times}}
    return None


def _changed(old: int, sign: str, digits: str) -> int:
    """What is taken away stops at zero, as cash does by the rules."""
    return max(old + int(sign + digits), 0) if sign else int(digits)


def _toggled(items: Collection[object], sign: str, item: object) -> set[object]:
    return {*items} - {item} if sign == "-" else {*items, item}


def _horse(digit: str) -> int:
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
