"""The kinds of screen. Each is a module that joins one kind of session to the page's JSON."""

from typing import Any, Protocol

from flipstakes._session import BaseSession, SaveFile
from flipstakes._session.othello import Explorer
from flipstakes.web.kinds import longshot, othello, race, study


class Kind(Protocol):
    """Whatever is wrong with a request raises `ValueError`."""

    FOLDER: str

    def choices(self) -> dict[str, Any]:
        """What a new game may be given."""

    def create(self, options: dict[str, Any], explorer: Explorer) -> BaseSession: ...

    def resume(self, file: SaveFile, explorer: Explorer) -> BaseSession: ...

    def adopt(self, fields: dict[str, Any], explorer: Explorer) -> BaseSession | None:
        """A session for an uploaded file, if that is of this kind."""

    def summary(self, fields: dict[str, Any]) -> dict[str, Any] | None:
        """A saved game's entry in the list, unless nothing has happened in it."""

    def state(self, session: Any) -> dict[str, Any]: ...

    def act(self, session: Any, command: list[Any]) -> None:
        """A command is a verb and its arguments, such as `["play", "f5"]`."""


KINDS: dict[str, Kind] = {"othello": othello, "study": study, "longshot": longshot, "race": race}
