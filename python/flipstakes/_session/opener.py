"""How a view that holds many games begins, opens and lists those of one kind."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from flipstakes._session.autosave import SaveFile
from flipstakes._session.base import AnySession
from flipstakes._session.schema import Record, Summary
from flipstakes._support.files import error_context

Options = TypeVar("Options", bound=Record)


class Opener(ABC, Generic[Options]):
    """Options and uploads may come from anyone, so neither can name a program or a file."""

    FOLDER: ClassVar[str]
    UPLOADED_FORMAT: ClassVar[str | None]
    """The `format` of the files that `adopt` takes."""
    OPTIONS: ClassVar[type[Record]]

    def offer(self) -> Record:
        """What the options may choose from."""
        return Record()

    @abstractmethod
    def begin(self, options: Options) -> AnySession: ...

    @abstractmethod
    def load(self, fields: dict[str, Any], file: SaveFile) -> AnySession: ...

    @abstractmethod
    def summary(self, fields: dict[str, Any]) -> Summary | None:
        """None if nothing has happened in the game."""

    def adopt(self, fields: dict[str, Any]) -> AnySession:
        """A copy of an uploaded game, in a new file."""
        return self.load(fields, SaveFile(self.FOLDER))

    def resume(self, path: Path) -> AnySession:
        file = SaveFile.existing(self.FOLDER, path)
        try:
            fields = file.read()
            with error_context(path):
                return self.load(fields, file)
        except BaseException:
            file.close()
            raise
