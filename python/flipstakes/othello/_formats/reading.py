"""Finds a file's format from its content, and reads it."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol, TypeAlias

from flipstakes._support.arguments import check_callback
from flipstakes._support.files import StrPath, error_context, has_content
from flipstakes.othello._formats import (
    diagram,
    ggf,
    grid,
    headers,
    json_games,
    match_file,
    obf,
    pgn,
    sgf,
    table,
    transcript,
    wthor,
)
from flipstakes.othello._formats.entries import Entry, placed
from flipstakes.othello._formats.source import Source, UnknownFormatError, open_source
from flipstakes.othello._game import Game, has_variations

File: TypeAlias = StrPath | IO[bytes] | IO[str]
OnError: TypeAlias = Callable[[ValueError], object] | None


class Format(Protocol):
    def recognises(self, source: Source) -> bool:
        """Judges from the head alone."""

    def read(self, source: Source) -> Iterator[Entry]:
        """Raises only where it cannot go on. Errors name the place, but not the file."""


# In the order in which they are tried. Transcripts have no mark of their own, so they come last.
_FORMATS: tuple[Format, ...] = (
    wthor,
    match_file,
    ggf,
    sgf,
    pgn,
    json_games,
    grid,
    diagram,
    table,
    transcript,
)
_SUFFIXES = {
    *("pgn", "sgf", "sof", "ggf", "wtb", "obf", "gam", "mov"),
    *("txt", "csv", "tsv", "md", "json", "jsonl"),
}
_EDAX_GAME = bytes.fromhex("0000001008000000 0000000810000000")  # the boards of the usual start
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"BZh91AY", b"\xfd7zXZ", b"7z\xbc\xaf")


def read_games(
    file: File, *, encoding: str | None = None, on_error: OnError = None
) -> Iterator[Game]:
    """Yields the games of a path, an open file or a folder's game files, one at a time.

    A `ValueError` names the file, the game and the cause, after the games before it are yielded.
    With `on_error`, the error of a bad game goes to that function, and the reading goes on.
    `encoding`, such as `"cp949"`, overrules the one that is detected.

    Example:
        >>> from flipstakes import othello
        >>> othello.write_games([othello.Game("f5d6c3")], "games.pgn")
        1
        >>> [game.transcript() for game in othello.read_games("games.pgn")]
        ['f5d6c3']
    """
    check_callback("on_error", on_error)
    if not (isinstance(file, str | os.PathLike) and Path(file).is_dir() and os.fspath(file)):
        with open_source(file, encoding) as source:
            yield from _games_in(source, on_error)
        return
    for path in game_files(Path(file)):
        try:
            for game in read_games(path, encoding=encoding, on_error=on_error):
                if headers.is_opening_tree(game):  # It may be made of the games beside it.
                    message = f"{path}: an opening tree is left out; name its file to read it"
                    warnings.warn(message, stacklevel=2)
                else:
                    yield game
        except UnknownFormatError:
            warnings.warn(f"{path} is left out, as it holds no game", stacklevel=2)


def game_files(folder: Path) -> list[Path]:
    """Those that a folder stands for: in it or below it, with a usual suffix, and not hidden."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix[1:].lower() in _SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and has_content(path)
    )


def read_problems(file: File, *, encoding: str | None = None) -> Iterator[obf.Problem]:
    """Yields the positions of a problem `file`, with their stored answers.

    A file of games gives each game's last position, with no answer. `encoding` is as in
    `read_games`, and a bad line is a `ValueError` that names it.
    """
    with open_source(file, encoding) as source:
        if not wthor.recognises(source) and obf.recognises(source) and not table.recognises(source):
            with error_context(source.name):
                yield from obf.read(source)
        else:
            yield from map(obf.problem_of, _games_in(source, None))


def holds_variations(path: Path) -> bool:
    """Whether any game of the file has some. Most formats cannot, and are not read."""
    if has_content(path):
        with (
            suppress(ValueError),
            warnings.catch_warnings(action="ignore"),
            open_source(path, None) as source,
        ):
            if _format_of(source) in (pgn, sgf, json_games):
                return any(map(has_variations, _games_in(source, lambda _: None)))
    return False


def _games_in(source: Source, on_error: OnError) -> Iterator[Game]:
    for entry in _entries(source):
        if isinstance(entry, Game):
            yield entry
        elif on_error:
            on_error(placed(source.name, entry))
        else:
            raise placed(source.name, entry)


def _entries(source: Source) -> Iterator[Entry]:
    with error_context(source.name):
        if source.head.startswith(_ARCHIVES):
            raise ValueError("it is compressed; unpack it first")
        if source.name.lower().endswith(".edx") or source.head.startswith(_EDAX_GAME):
            raise ValueError("it is Edax's binary game; have Edax save it as .pgn or .ggf")
        yield from _format_of(source).read(source)


def _format_of(source: Source) -> Format:
    if found := next((each for each in _FORMATS if each.recognises(source)), None):
        return found
    raise UnknownFormatError
