"""What states and commands are made of, and the few that every game has."""

from typing import TypeAlias

import msgspec

from flipstakes._support.wording import Phrase

Text: TypeAlias = str
"""A `Phrase`, or a user's own text."""


class Record(msgspec.Struct, rename="camel"):
    """A part of a state. Its phrases are worded by the view that shows them."""


class Command(msgspec.Struct, array_like=True, tag=str.lower):
    """The page sends one as its name and its fields, such as `["play", "f5"]`."""


class Undo(Command):
    pass


class Redo(Command):
    pass


class Pause(Command):
    """Stops the computer's turns, or lets them go on."""


class Summary(Record):
    """A saved game, as a list of them shows it."""

    title: Text
    detail: Text
    squares: str | None = None
    """Othello's board line."""
    progress: list[float] | None = None
    """How far each horse has run, as a share of the track."""


class Rule(Record):
    """A paragraph of help, and the term that it explains."""

    term: Phrase | None
    text: Phrase
