"""Edits an edition as a form. What is typed stays as it is, and only a whole edition is saved."""

from contextlib import suppress
from pathlib import Path
from typing import Self, assert_never

from flipstakes._session.autosave import not_saved
from flipstakes._session.longshot import sentences
from flipstakes._session.longshot.box import rows, schema, shelf
from flipstakes._session.longshot.box.form import Form, FormError, written
from flipstakes._session.longshot.box.rows import Field, Row
from flipstakes._session.longshot.box.schema import BoxCommand, BoxDraft, BoxState
from flipstakes._session.longshot.schema import Named
from flipstakes._support.text import printable
from flipstakes._support.wording import _, cause_of
from flipstakes.longshot import Edition
from flipstakes.longshot._internal import word_abilities

_MOST_CARDS = 200
_PARTS = {
    "track": (_("The track"), ("track", "distances")),
    "money": (_("Odds and money"), ("odds", "money")),
    "sheet": (_("The sheet"), ("grid", "bonuses")),
    "cards": (_("Horse cards"), ("cards",)),
    "sets": (_("Sets"), ("sets",)),
    "starts": (_("Starting cards"), ("starting_cards",)),
}


class BoxEditor:
    """`box` names an edition on the shelf. Without one, it begins from the default edition.

    `source` is that edition's text as it was when the editing began.
    """

    def __init__(self, box: str | None = None, source: str | None = None) -> None:
        self._box, self._cards_added = box, 0
        self._source = shelf.edition_of(box) if source is None else Edition.from_toml(source)
        self._form = Form(self._source, self._source.name if box else "My box")
        self._fields = self._form.by_key()

    @classmethod
    def of(cls, draft: BoxDraft) -> Self:
        editor = cls(draft.box, draft.source)
        for command in draft.commands:
            editor.act(command)
        return editor

    def state(self) -> BoxState:
        form = self._form
        try:
            edited, problem = form.edition().to_toml(), None
        except FormError as error:
            edited, problem = None, schema.BoxProblem(error.key, cause_of(error))
        cells = iter(form.laid_out("grid")[0].fields)
        lent = (Named(name, sentences.ability(each.card)) for name, each in form.lenders.items())
        return BoxState(
            box=self._box,
            path=printable(str(shelf.boxes().get(self._box or "", ""))),
            source=self._source.to_toml(),
            edited=edited,
            name=self._shown_field("name", form.name, False),
            parts=[
                schema.BoxPart(name, title, [self._shown(r) for n in own for r in form.laid_out(n)])
                for name, (title, own) in _PARTS.items()
            ],
            abilities=[Named("", _("None, or one that you apply by hand")), *lent],
            grid=[[(name, next(cells).text) for name in row] for row in self._source.grid],
            problem=problem,
        )

    def act(self, command: BoxCommand) -> None:
        """Any text is taken, and the state says what is wrong with it."""
        match command:
            case schema.Type(key, text):
                self._type(key, text)
            case schema.Confirm(key, is_confirmed):
                self._row(key).is_confirmed = is_confirmed
            case schema.AddCard(horse):
                self._add_card(horse)
            case schema.RemoveCard(key):
                self._remove_card(self._row(key))
            case _:
                assert_never(command)

    def save(self) -> str:
        """Returns the box's name on the shelf. After a `ValueError`, every file is as it was."""
        edition = self._form.edition()
        path = self._own_path() or shelf.new_path(edition.name)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            edition.save(path)
        except OSError as error:
            raise ValueError(not_saved(path, error)) from None
        self._box, self._source = printable(path.stem), edition
        return self._box

    def _own_path(self) -> Path | None:
        """None for a file that was written by hand, or has changed since, lest that be lost."""
        path = shelf.boxes().get(self._box or "")
        return path if path and path.read_bytes() == written(self._source).encode() else None

    def _type(self, key: str, text: str) -> None:
        form = self._form
        if key == "name":
            form.name.text = text
            return
        if key not in self._fields:
            raise ValueError("the form has no such field")
        row, field = self._fields[key]
        if field.kind == "card" and text not in (each.name for each in self._options(field)):
            raise ValueError("that horse has no such card")
        if field.kind == "ability" and text and text not in form.lenders:
            raise ValueError("no card has that ability")
        field.text = text
        if field.kind == "ability":
            row["amount"].text = rows.amount_of(form.lent(row))

    def _add_card(self, horse: int) -> None:
        if len(self._form.laid_out("cards")) >= _MOST_CARDS:
            raise ValueError(_("a box holds at most {most} cards", most=_MOST_CARDS))
        usual = rows.default_edition().market()[horse - 1]
        card = {"name": "", "horse": horse, "cost": usual.cost, "marks": usual.marks}
        row = rows.card_row(card | {"abilities": []})
        self._cards_added += 1
        row.name, row.title = f"\t{self._cards_added}", _("A new card")  # no real name has a tab
        rows.note_guesses(row, None)
        self._form.rows.append(row)
        self._fields |= {key: (row, field) for key, field in self._form.fields(row)}

    def _remove_card(self, row: Row) -> None:
        if row.layout != "cards":
            raise ValueError("only a card can be removed")
        for each in self._form.laid_out("sets"):
            if any(field.text == row.name for field in each.fields):
                raise ValueError(_("first take this card out of the set {name}", name=each.title))
        self._form.rows.remove(row)
        self._fields = self._form.by_key()

    def _row(self, key: str) -> Row:
        for row in self._form.rows:
            if rows.mark_of(row.layout, row.name) == key:
                return row
        raise ValueError("the form has no such row")

    def _options(self, field: Field) -> list[Named]:
        own = (row for row in self._form.laid_out("cards") if row.entry["horse"] == field.horse)
        return [Named(row.name, _title(row)) for row in own]

    def _shown(self, row: Row) -> schema.BoxRow:
        form, title, note, horse = self._form, row.title, row.note, row.entry.get("horse")
        if horse:
            title = _title(row)
            with suppress(ValueError):  # its amount is no number
                note = word_abilities(form.abilities(row), horse)
        fields = [
            self._shown_field(key, each, row.is_guess(each))
            for key, each in form.fields(row)
            if each.place != ("amount",) or rows.amount_of(form.lent(row))
        ]
        key = rows.mark_of(row.layout, row.name)
        return schema.BoxRow(key, row.layout, title, note, horse, row.is_confirmed, fields)

    def _shown_field(self, key: str, field: Field, is_guess: bool) -> schema.BoxField:
        options = self._options(field) if field.kind == "card" else []
        return schema.BoxField(
            key, field.label, field.kind, field.text, is_guess, field.horse, options
        )


def _title(card: Row) -> str:
    name = card["name"].text.strip()
    return sentences.card_name(name) if name else card.title
