"""Lays an edition out as rows of fields, and knows which of their values are only our guesses."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeAlias

from flipstakes._session.longshot import sentences
from flipstakes._session.longshot.box.schema import Kind
from flipstakes._support.wording import _, capitalised, listed, named, ngettext
from flipstakes.longshot import Edition

Place: TypeAlias = tuple[str | int, ...]
"""The keys and indexes that lead to a value of the edition's file."""
Data: TypeAlias = dict[str, Any]

_HORSES = range(1, 9)
default_edition = cache(Edition)


@dataclass
class Field:
    place: Place
    """Within its row's entry, if that has one."""
    label: str
    kind: Kind
    text: str
    horse: int | None = None
    guess: str | None = None
    """The default edition's text."""


@dataclass(eq=False)
class Row:
    layout: str
    """`cards`, `sets` and `starting_cards` have a row for each entry. The others have one."""
    name: str
    """The entry's, as the edition had it."""
    title: str
    fields: list[Field]
    note: str = ""
    entry: Data = field(default_factory=dict)
    is_confirmed: bool = False

    def is_guess(self, each: Field) -> bool:
        return each.text == each.guess and not self.is_confirmed

    @property
    def has_guess(self) -> bool:
        return any(map(self.is_guess, self.fields))

    def __getitem__(self, key: str) -> Field:
        return next(each for each in self.fields if each.place[-1] == key)


def mark_of(layout: str, name: str) -> str:
    """How the edition's `confirmed` lists a row."""
    return f"{layout}.{name}" if name else layout


def rows_of(edition: Edition) -> list[Row]:
    data = edition.to_dict()
    rows = list(_rows(edition, data))
    starts = iter(_default()["starting_cards"].values())
    for row in rows:
        row.is_confirmed = mark_of(row.layout, row.name) in data.get("confirmed", ())
        is_start = row.layout == "starting_cards"  # they keep their order, whatever their names
        note_guesses(row, next(starts, None) if is_start else _default()[row.layout].get(row.name))
    return rows


def note_guesses(row: Row, ours: Row | None) -> None:
    """The owner's own card still begins with the cost and marks that we guess for its horse."""
    fields = ours.fields if ours else []
    if not ours and row.layout == "cards":
        usual = _default()["cards"][default_edition().market()[row.entry["horse"] - 1].name]
        fields = [usual["cost"], usual["marks"]]
    elif ours and row.entry.get("abilities") != ours.entry.get("abilities"):
        fields = [each for each in fields if each.place[0] not in ("abilities", "amount")]
    guesses = {each.place: each.text for each in fields if each.text or row.layout == "distances"}
    for each in row.fields:
        each.guess = None if each.kind == "text" else guesses.get(each.place)


def guess_note(rows: Iterable[Row], cards: Collection[str]) -> str:
    """What a game with these cards takes from our guesses, in a sentence. It may be empty."""
    guessed = [row for row in rows if row.has_guess]
    titles = [row.title for row in guessed if not row.name]
    if count := sum(row.layout == "cards" and row.name in cards for row in guessed):
        titles.append(ngettext("{count} card", "{count} cards", count))
    return (
        _("Our guesses, not checked against a box: {parts}.", parts=listed(titles))
        if titles
        else ""
    )


def guessed_starts(rows: Iterable[Row]) -> list[bool]:
    return [row.has_guess for row in rows if row.layout == "starting_cards"]


def card_row(card: Data) -> Row:
    """Its ability is known by the name of the card that it is taken from."""
    abilities = card["abilities"]
    fields = [
        Field(("name",), _("Name"), "text", card["name"]),
        Field(("cost",), _("Cost"), "number", str(card["cost"])),
        Field(("marks",), _("Marks on its bar"), "horses", _spaced(sorted(card["marks"]))),
        Field(("abilities",), _("Ability"), "ability", card["name"] if abilities else ""),
        Field(("amount",), _("Its amount"), "number", amount_of(abilities)),
    ]
    return Row("cards", card["name"], sentences.card_name(card["name"]), fields, entry=card)


def amount_of(abilities: list[Data]) -> str:
    """Empty unless there is one number to change."""
    amounts = {each["amount"] for each in abilities}
    return str(*amounts) if len(amounts) == 1 and 0 not in amounts else ""


@cache
def _default() -> dict[str, dict[str, Row]]:
    found: dict[str, dict[str, Row]] = {}
    for row in _rows(default_edition(), default_edition().to_dict()):
        found.setdefault(row.layout, {})[row.name] = row
    return found


def _rows(edition: Edition, data: Data) -> Iterator[Row]:
    def number(label: str, *place: str | int, kind: Kind = "number") -> Field:
        value: Any = data
        for key in place:
            value = value[key]
        return Field(place, label, kind, _spaced(value) if kind == "faces" else str(value))

    track = [
        number(_("Steps over the finish, in the longest lane"), "track", "finish"),
        number(_("First space past the No Bet line"), "track", "no_bet"),
        number(_("Faces of the movement die"), "track", "movement_die", kind="faces"),
    ]
    yield Row("track", "", _("The track"), track)
    yield _distances(edition)
    money = [
        number(_("Starting cash"), "money", "start"),
        number(_("Largest bet"), "money", "max_bet"),
        number(_("Helmet and jersey pair"), "money", "pair"),
        *(
            number(_("Purse for {place}", place=place), "money", "purses", at)
            for at, place in enumerate(sentences.PLACES)
        ),
    ]
    yield Row("money", "", _("Money"), money)
    odds = [
        number(_("Horse {horse}, {place}", horse=n, place=place), "money", "odds", n - 1, at)
        for n in _HORSES
        for at, place in enumerate(sentences.PLACES)
    ]
    yield Row("odds", "", _("What $1 pays"), odds)
    cells = [
        number(_("Cell {cell}", cell=cell), "sheet", "grid", y, x, kind="horse")
        for y, row in enumerate(edition.grid)
        for x, cell in enumerate(row)
    ]
    yield Row("grid", "", _("The grid"), cells)
    boxes = [
        number(sentences.bonus_label(name, each["amount"]), "bonuses", name, "boxes")
        for name, each in data["bonuses"].items()
    ]
    boxes.append(number(_("Wilds"), "sheet", "wilds"))
    yield Row("bonuses", "", _("Bonuses"), boxes, _("How many boxes the sheet has for each."))
    yield from map(card_row, data["cards"])
    for name in edition.sets:
        cards = [
            Field(("sets", name, at), _("Horse {number}", number=at + 1), "card", card.name, at + 1)
            for at, card in enumerate(edition.market(name))
        ]
        yield Row("sets", name, capitalised(named("set", name)), cards)
    for at, card in enumerate(data["starting_cards"], 1):
        yield _starting_card(card, _("Starting card {number}", number=at))


def _distances(edition: Edition) -> Row:
    fields = [
        Field(
            ("track", "distances", horse - 1),
            _("Distance of horse {horse}", horse=horse),
            "optional",
            "" if steps == edition.finish else str(steps),
            horse,
        )
        for horse, steps in zip(_HORSES, edition.distances, strict=True)
    ]
    note = _("Each horse's steps over the finish. Leave one empty if its lane is the longest.")
    return Row("distances", "", _("Distances"), fields, note)


def _starting_card(card: Data, title: str) -> Row:
    bets = {int(horse): dollars for horse, dollars in card["bets"].items() if dollars}
    fields = [
        Field(("bets", str(n)), _("Bet on {horse}", horse=n), "optional", str(bets.get(n, "")), n)
        for n in _HORSES
    ]
    cells = Field(
        ("concessions",), _("Crossed cells"), "cells", _spaced(sorted(card["concessions"]))
    )
    name = Field(("name",), _("Name"), "text", card["name"])
    return Row("starting_cards", card["name"], title, [name, *fields, cells], entry=card)


def _spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))
