"""What the server answers with, besides the sessions' own states."""

from flipstakes._session import Record, Summary
from flipstakes._session.othello.schema import Heading


class Update(Record):
    version: int
    """It rises with each state, so that a tab can tell the later of two."""
    problem: str
    """Why the game is not saved, or its computer has stopped."""
    state: Record


class Place(Record):
    """Where the page finds a game."""

    kind: str
    name: str
    warnings: tuple[str, ...] = ()


class Contents(Record):
    """Several games, for the user to choose from."""

    games: list[Heading]
    warnings: tuple[str, ...]


class Save(Record):
    place: Place
    time: float
    summary: Summary
    title: str
    """The name that its owner gave it, if any."""


class Renaming(Record):
    place: Place
    title: str


class Saves(Record):
    saves: list[Save]
    next: int | None
    """Where the next page begins."""
