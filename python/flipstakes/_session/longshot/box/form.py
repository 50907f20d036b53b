"""The rows of one edition as they have been typed, and the edition that they make."""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from flipstakes._session.longshot.box.reading import value_of
from flipstakes._session.longshot.box.rows import (
    Data,
    Field,
    Place,
    Row,
    amount_of,
    default_edition,
    mark_of,
    rows_of,
)
from flipstakes._support.wording import Phrase, _, cause_of, sentence, untranslated
from flipstakes.longshot import Card, Edition
from flipstakes.longshot._internal import FieldError, word_fact


class FormError(ValueError):
    """The field with this `key` makes no edition."""

    def __init__(self, key: str, cause: Phrase) -> None:
        super().__init__(sentence(cause))
        self.key = key


class Lender(NamedTuple):
    """A card whose abilities another may take."""

    card: Card
    abilities: list[Data]


class Form:
    def __init__(self, edition: Edition, name: str) -> None:
        self.name = Field(("name",), _("Name of this box"), "text", name)
        self.rows, self._data = rows_of(edition), _data_of(edition)
        self.lenders = {
            card.name: Lender(card, data["abilities"])
            for each in (default_edition(), edition)
            for card, data in zip(each.cards, each.to_dict()["cards"], strict=True)
            if data["abilities"]
        }

    def laid_out(self, layout: str) -> list[Row]:
        return [row for row in self.rows if row.layout == layout]

    def fields(self, row: Row) -> Iterator[tuple[str, Field]]:
        """Each with its key."""
        entry = self._entry(row)
        return ((_spelt((*entry, *field.place)), field) for field in row.fields)

    def by_key(self) -> dict[str, tuple[Row, Field]]:
        return {key: (row, field) for row in self.rows for key, field in self.fields(row)}

    def lent(self, card: Row) -> list[Data]:
        return self.lenders[name].abilities if (name := card["abilities"].text) else []

    def abilities(self, card: Row) -> list[Data]:
        """One that looks for its own horse's number does so on another card too."""
        abilities = deepcopy(self.lent(card))
        for each in abilities:
            if amount_of(self.lent(card)):
                each["amount"] = value_of("number", card["amount"].text)
            lender = self.lenders[card["abilities"].text].card
            if each["trigger"] == "roll" and each["number"] == lender.horse:
                each["number"] = card.entry["horse"]
        return abilities

    def edition(self) -> Edition:
        """Its text is `written`. Raises a `FormError`."""
        try:
            return Edition.from_toml(written(Edition.from_toml(_toml(self._filled()))))
        except FieldError as error:
            cause, is_english = word_fact(error.fact), error.fact["problem"] == "Malformed"
            key = self._key_of(error.field)
            raise FormError(key, untranslated(cause) if is_english else cause) from None

    def _entry(self, row: Row) -> Place:
        return (row.layout, self.laid_out(row.layout).index(row)) if row.entry else ()

    def _filled(self) -> Data:
        data = deepcopy(self._data) | {"version": default_edition().to_dict()["version"]}
        track = data["track"]
        track["distances"] = [None] * 8
        data["cards"] = [dict(row.entry) for row in self.laid_out("cards")]
        data["starting_cards"] = [{"bets": {}} for _row in self.laid_out("starting_cards")]
        self._put(data, Row("", "", "", [self.name]))
        for row in self.rows:
            self._put(data, row)
        distances = [track["finish"] if each is None else each for each in track.pop("distances")]
        if set(distances) != {track["finish"]}:
            track["distances"] = distances
        names = {row.name: row["name"].text.strip() for row in self.laid_out("cards")}
        for row in self.laid_out("sets"):
            data["sets"][row.name] = [names[field.text] for field in row.fields]
        for card in data["starting_cards"]:
            card["bets"] = {horse: bet for horse, bet in card["bets"].items() if bet}
        data["confirmed"] = [
            mark_of(row.layout, row["name"].text.strip() if row.entry else row.name)
            for row in self.rows
            if row.is_confirmed
        ]
        return data

    def _put(self, data: Data, row: Row) -> None:
        entry = self._entry(row)
        for field in row.fields:
            *path, last = place = (*entry, *field.place)
            holder: Any = data
            for key in path:
                holder = holder[key]
            try:
                if last == "amount":
                    holder["abilities"] = self.abilities(row)
                elif field.kind not in ("ability", "card"):
                    holder[last] = value_of(field.kind, field.text)
                if entry and last == "name":
                    self._require_new_name(row)
            except ValueError as error:
                raise FormError(_spelt(place), cause_of(error)) from None

    def _require_new_name(self, row: Row) -> None:
        """The rules refuse it too, but cannot know which of the two was typed."""
        if (name := row["name"].text) != row.name:
            others = [each["name"].text for each in self.laid_out(row.layout) if each is not row]
            if _letters(name) in map(_letters, [*others, *self._data["sets"]]):
                raise ValueError(_("that name is taken"))

    def _key_of(self, field: str) -> str:
        """For the path that the rules name, which may lie within a field or hold several."""
        path = re.sub(r"abilities\[.*", "amount", re.sub(r' \(".*"\)', "", field))
        keys = self.by_key()
        return next((key for key in keys if path.startswith(key) or key.startswith(path)), "name")


def written(edition: Edition) -> str:
    """The text that a form saves for it, by which its files are told from those written by hand."""
    return _toml(_data_of(edition))


def _toml(data: Data) -> str:
    import tomli_w

    return tomli_w.dumps(data)


def _data_of(edition: Edition) -> Data:
    """With lists and text keys, as when it is read."""
    data: Data = json.loads(json.dumps(edition.to_dict()))
    return data


def _letters(name: str) -> str:
    return "".join(name.lower().split())


def _spelt(place: Place) -> str:
    """As the rules name a field."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in place)[1:]
