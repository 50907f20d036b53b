"""Files of games. Each format is one module, and is found from a file's content."""

from collections.abc import Iterator
from typing import IO, Protocol

from flipstakes._support.files import StrPath, naming
from flipstakes.othello._formats import match_file, transcript, wthor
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
        for candidate in _FORMATS:
            if candidate.recognises(source):
                yield from candidate.read(source)
                return
        raise ValueError("it is in no format of Othello games that Flipstakes knows")
