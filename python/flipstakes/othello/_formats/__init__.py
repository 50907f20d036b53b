"""Files of games. Each format is one module, and is found from a file's content."""

from collections.abc import Iterator
from typing import IO, Protocol

from flipstakes._support.files import StrPath, naming
from flipstakes.othello._formats import match_file, obf, transcript, wthor
from flipstakes.othello._formats.source import Source, open_source
from flipstakes.othello._game import Game


class Format(Protocol):
    def recognises(self, source: Source) -> bool:
        """Judges from the head alone."""

    def read(self, source: Source) -> Iterator[Game]:
        """Its errors name the place in the file, but not the file."""


# In the order in which they are tried. Transcripts have no mark of their own, so they come last.
_FORMATS: tuple[Format, ...] = (wthor, match_file, transcript)


def read_games(file: StrPath | IO[bytes] | IO[str]) -> Iterator[Game]:
    """Yields the games of a path or an open file, one at a time.

    A `ValueError` names the file, the game and the cause, after the games before it are yielded.
    """
    with open_source(file) as source, naming(source.name):
        yield from _games_in(source)


def read_problems(file: StrPath | IO[bytes] | IO[str]) -> Iterator[obf.Problem]:
    """Yields the positions of a problem file, with their stored answers.

    A file of games gives each game's last position, with no answer.
    """
    with open_source(file) as source, naming(source.name):
        if obf.recognises(source):
            yield from obf.read(source)
        else:
            yield from (obf.Problem(game.board) for game in _games_in(source))


def _games_in(source: Source) -> Iterator[Game]:
    for candidate in _FORMATS:
        if candidate.recognises(source):
            return candidate.read(source)
    raise ValueError("it is in no format of Othello games that Flipstakes knows")
