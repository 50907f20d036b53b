"""Where games are saved, and how the last one is found again."""

import os
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import platformdirs

from flipstakes._support.files import check_writable, has_content, read_text, write_text
from flipstakes._support.locks import Claim
from flipstakes._support.saves import MAX_FILE_BYTES, compose, parsed
from flipstakes._support.text import printable
from flipstakes._support.wording import Phrase, _, joined


def folder(game: str) -> Path:
    root = os.environ.get("FLIPSTAKES_SAVES")
    return Path(root or platformdirs.user_data_dir("flipstakes", appauthor=False)) / game


class SaveFile:
    """The file of one game. A failed write does not end the game: `error` then says why, and the
    text is held until `retry` or `close` has written it.

    Only one session at a time has a file, from its opening or first write until `close`.
    """

    def __init__(self, game: str, path: Path | None = None, *, exists: bool = False) -> None:
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.json"
        self.path = path or folder(game) / name
        self.error: str = ""
        self.game = game
        self.exists = exists
        self._claim: Claim | None = None
        self._unwritten = ""

    @classmethod
    def new(cls, game: str, path: Path | None) -> "SaveFile":
        """Never one that is there already."""
        file = cls(game, path)
        if path:
            check_writable(path)
            file._take()
            if has_content(path):
                file.close()
                raise ValueError(f"{path} exists: add --resume to continue it, or name a new file")
        return file

    @classmethod
    def existing(cls, game: str, path: Path | None) -> "SaveFile":
        """The named file, or else the game that was played last."""
        path = path or _latest(game)
        if path is None:
            raise ValueError(f"there is no game to resume in {folder(game)}")
        file = cls(game, path, exists=True)
        file._take()
        return file

    def read(self) -> dict[str, Any]:
        text = read_text(self.path, MAX_FILE_BYTES)
        try:
            fields = parsed(text)
        except ValueError as error:
            is_table = self.path.suffix.lower() == ".toml"
            cause = "`longshot play --from` opens a table file" if is_table else error
            raise ValueError(f"{self.path}: it is not a saved game: {cause}") from None
        if "format" not in fields:
            raise ValueError(f"{self.path}: it is not a saved game")
        return fields

    def write(self, fields: Mapping[str, object]) -> None:
        self._unwritten = compose(fields)
        self.retry()

    def retry(self) -> None:
        if not self._unwritten:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._claim = self._claim or Claim(self.path)
            write_text(self.path, self._unwritten)
        except OSError as error:
            self.error = not_saved(self.path, error)
        else:
            self.error, self._unwritten, self.exists = "", "", True

    def close(self) -> None:
        """If the game still cannot be written, `error` then says where else it is."""
        self.retry()
        if text := self._unwritten:
            self._unwritten = ""
            self.error = joined([self.error, _rescue(text)], "\n")
        if self._claim:
            self._claim.release()
        self._claim = None

    def _take(self) -> None:
        try:
            self._claim = Claim(self.path)
        except BlockingIOError:
            refusal = _(
                "{path} is open in another command; quit that first", path=printable(str(self.path))
            )
            raise ValueError(refusal) from None

    def is_latest(self) -> bool:
        """Whether it is the file that resumes when none is named."""
        return self.path == _latest(self.game)


def not_saved(path: Path, error: OSError) -> Phrase:
    cause = printable(error.strerror or str(error))
    return _("Not saved: {cause}: {path}", cause=cause, path=printable(str(path)))


def saved_games(game: str, pattern: str = "*.json") -> list[Path]:
    """The files in the game's folder, the one that was played last first."""
    files = filter(Path.is_file, folder(game).glob(pattern))
    return sorted(files, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)


def _latest(game: str) -> Path | None:
    return next(iter(saved_games(game)), None)


def _rescue(text: str) -> str:
    try:
        descriptor, path = tempfile.mkstemp(".json", "flipstakes-")
        with os.fdopen(descriptor, "wb") as file:
            file.write(text.encode())
    except OSError:
        advice = _("No copy could be written either. To keep the game, put this in a file:")
        return joined([advice, text], "\n")
    return _("A copy is in {path}. Move it to a safe place.", path=printable(path))
