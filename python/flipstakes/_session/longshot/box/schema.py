"""The state and commands of the form that matches an edition to a box."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from flipstakes._session.longshot.schema import HorseNumber, Named
from flipstakes._session.schema import Command, Record, Text
from flipstakes._support.wording import Phrase

Kind: TypeAlias = Literal[
    "text", "number", "optional", "horse", "faces", "horses", "cells", "ability", "card"
]
"""How a field is typed. `optional` is a number that may be left empty."""


class BoxField(Record):
    key: str
    """Its path in the edition's file, such as `money.odds[2][0]`."""
    label: Text
    kind: Kind
    text: str
    is_guess: bool
    horse: int | None
    options: list[Named]
    """Only for a card of a set."""


class BoxRow(Record):
    """Values that are confirmed together."""

    key: str
    layout: str
    title: Text
    note: Text
    horse: int | None
    is_confirmed: bool
    fields: list[BoxField]


class BoxPart(Record):
    name: str
    title: Phrase
    rows: list[BoxRow]


class BoxProblem(Record):
    key: str
    """That of the field."""
    text: Phrase


class BoxState(Record):
    box: str | None
    """Its name on the shelf, once it has been saved."""
    path: str
    source: str
    """The edition that the form began from."""
    edited: str | None
    """The edition as the form stands, unless that has a problem."""
    name: BoxField
    parts: list[BoxPart]
    abilities: list[Named]
    grid: list[list[tuple[str, str]]]
    """Each cell's name, and its number as it is typed."""
    problem: BoxProblem | None


class Type(Command):
    key: str
    text: Annotated[str, Meta(max_length=200)]


class Confirm(Command):
    key: str
    is_confirmed: bool


class AddCard(Command):
    horse: HorseNumber


class RemoveCard(Command):
    key: str


BoxCommand: TypeAlias = Type | Confirm | AddCard | RemoveCard


class BoxDraft(Record):
    """All that it takes to make an editor again, so that the server need keep none."""

    box: str | None = None
    source: str | None = None
    commands: Annotated[list[BoxCommand], Meta(max_length=5000)] = []  # noqa: RUF012 (it is copied)
