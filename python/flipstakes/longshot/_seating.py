"""The `play` field of a saved game: who sits at it, and whether its dice are real ones."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from flipstakes._support.files import error_context
from flipstakes._support.saves import checked

VERSION = 1


@dataclass(frozen=True)
class Participant:
    name: str
    bot: str | None = None
    """A player as a match takes it, or None for a person."""


@dataclass(frozen=True)
class Seating:
    table: bool
    seats: list[Participant]

    def to_dict(self) -> dict[str, Any]:
        """What joins the fields of `Game.to_dict`."""
        return {"play": {"version": VERSION, **asdict(self)}}

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> Self | None:
        """None for a game that `Game.save` wrote."""
        with error_context("play"):
            return checked(fields["play"], VERSION, cls) if "play" in fields else None
