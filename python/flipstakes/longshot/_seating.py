"""The `play` field of a saved game: who sits at it, whether its dice are real, and its redo."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

from flipstakes._support.files import StrPath, error_context
from flipstakes._support.saves import checked
from flipstakes.longshot import _saved
from flipstakes.longshot._edition import Edition
from flipstakes.longshot._game import Game

VERSION = 2


@dataclass(frozen=True)
class Participant:
    name: str
    bot: str | None = None
    """A player as a match takes it, or None for a person."""


@dataclass(frozen=True)
class Seating:
    table: bool
    seats: list[Participant]
    undone: list[str] = field(default_factory=list)
    """The steps that were taken back, and that redo would play."""

    def to_dict(self) -> dict[str, Any]:
        """What joins the fields of `Game.to_dict`."""
        return {"play": {"version": VERSION, **asdict(self)}}

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> Self | None:
        """None for a game that `Game.save` wrote."""
        with error_context("play"):
            return checked(fields["play"], VERSION, cls) if "play" in fields else None


def load_seated(path: StrPath, edition: Edition | None) -> tuple[Game, list[Participant] | None]:
    """As `Game.load`, with those who sat at the game, if `play` saved it."""
    fields = _saved.read_fields(path)
    game = Game._read(fields, path, edition)
    with error_context(path):
        seating = Seating.from_dict(fields)
    return game, seating.seats if seating and len(seating.seats) == game.players else None
