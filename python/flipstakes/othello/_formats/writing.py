"""Writes games in any format, and learns what the format lost by reading each one back."""

import io
import os
import re
import warnings
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from itertools import starmap, zip_longest
from pathlib import Path
from typing import IO, Protocol, TypeAlias, cast

from flipstakes._support.arguments import check_callback, instance, instances
from flipstakes._support.files import atomic_writer
from flipstakes._support.text import counted, shorten
from flipstakes.othello._formats import analysis, ggf, obf, pgn, sgf, transcript
from flipstakes.othello._formats.entries import MAX_GAME, MAX_TREE, TOO_LONG, TREE_TOO_LONG, placed
from flipstakes.othello._formats.reading import File, OnError, holds_variations
from flipstakes.othello._game import Game, checked_headers, has_variations, notes_of
from flipstakes.othello._nodes import Node
from flipstakes.othello._notes import NO_NOTE, Note
from flipstakes.othello._vocabulary import PASS

_Write: TypeAlias = Callable[[bytes], object]

_SUFFIXES = {"txt": "transcript", "wtb": "wthor", "json": "analysis"}
_MOST_LOSSES = 20
_MOST_KNOWN = 1 << 12
_VARIATIONS = "variations"
_PASS = bytes([PASS])
_FREE_TEXT = {
    "Event",
    "Site",
    "Round",
    "Black",
    "White",
    "BlackElo",
    "WhiteElo",
    "TheoreticalResult",
}
_PLAIN_WORDS = re.compile(r"(?!0\.0)\w(?:[\w .,'()-]*[\w.)])?")


class TextFormat(Protocol):
    def compose(self, game: Game) -> str: ...

    def parse(self, text: str) -> Game: ...


_TEXT_FORMATS: dict[str, TextFormat] = {
    "transcript": transcript,
    "pgn": pgn,
    "ggf": ggf,
    "sgf": sgf,
    "obf": obf,
    "analysis": analysis,
}
_TREE_FORMATS = (pgn, sgf, analysis)
FORMATS = (*_TEXT_FORMATS, "wthor")


def write_games(
    games: Iterable[Game], file: File, *, format: str | None = None, on_error: OnError = None
) -> int:
    """Writes games to a path, whole or not at all, or to an open file. Returns how many.

    `format` is transcript, pgn, ggf, sgf, obf, analysis or wthor; by default, what the path's
    suffix says. One warning lists what the format could not hold. A game that it cannot hold at all
    raises a `ValueError`, which goes to `on_error` instead if that is given. A file that has
    variations is never replaced in a format that cannot hold them.
    """
    if isinstance(games, str | os.PathLike | Game):
        raise TypeError("the first argument must be a list of games, and the second the file")
    games = instances("games", games, Game)
    check_callback("on_error", on_error)
    path = Path(file) if isinstance(file, str | os.PathLike) else None
    format = format_for(path, format)
    name = str(path or "the output")
    losses: Counter[str] = Counter()
    written = 0
    with (
        _opened(file, format) as write,
        _warning_of(losses, name, format),
        _writer(format, write, path, losses) as add,
    ):
        for number, game in enumerate(games, 1):
            checked_headers(game.headers)  # they may have been changed since
            try:
                add(game)
                written += 1
            except ValueError as error:
                placed(f"{name}: game {number}", error)
                if not on_error:
                    raise
                on_error(error)
        is_lossy = losses[_VARIATIONS] or _TEXT_FORMATS.get(format) not in _TREE_FORMATS
        if is_lossy and path and holds_variations(path):
            raise ValueError(
                f"the {format} format cannot hold variations, so {path}, which has some, is left "
                "as it was; choose another name"
            )
    return written


@contextmanager
def _warning_of(losses: Counter[str], name: str, format: str) -> Iterator[None]:
    """It comes before the file is replaced, so that one who makes it an error loses nothing."""
    yield
    if lost := [f"{what} ({counted(count, 'game')})" for what, count in (+losses).items()]:
        warnings.warn(
            f"{name}: the {format} format cannot fully hold {', '.join(lost)}", stacklevel=4
        )


def format_for(path: Path | None, wanted: str | None) -> str:
    if wanted is not None:
        instance("format", wanted, str)
    word = (wanted or (path.suffix if path else "")).lower().lstrip(".")
    if (format := _SUFFIXES.get(word, word)) in FORMATS:
        return format
    cause = f"{shorten(word)!r} cannot be written" if word else "no format is named"
    raise ValueError(f"{cause}; choose from {', '.join(FORMATS)}")


def _losses(game: Game, kept: Game) -> list[str]:
    """`kept` is the game as it will be read."""
    lost = [name for name, value in game.headers.items() if kept.headers.get(name, "") != value]
    if kept.start != game.start:
        lost.append("the moves")
    elif kept.board != game.board:
        lost.append("a closing pass")
    if notes := notes_of(game):
        pairs = list(zip_longest(notes, kept.notes, fillvalue=NO_NOTE))
        differs = {
            "comments": any(old.comment.strip() != new.comment for old, new in pairs),
            "the scores of moves": any(old.score != new.score for old, new in pairs),
            "the times of moves": any(old.seconds != new.seconds for old, new in pairs),
        }
        lost += [name for name, is_lost in differs.items() if is_lost]
    if has_variations(game) and _outline(game) != _outline(kept):
        lost.append(_VARIATIONS)
    return list(map(shorten, lost))


def _count(lost: list[str], losses: Counter[str]) -> None:
    for name in lost:
        if name in losses or len(losses) < _MOST_LOSSES or name == _VARIATIONS:
            losses[name] += 1


def _likeness(game: Game) -> Hashable:
    """Equal for games of which a format loses the same, or None if that cannot be told.

    No format reads a meaning into the plain words that name players and events.
    """
    if notes_of(game) or has_variations(game):
        return None
    ending = game.board.final_score(), game.board.is_over(), game._moves[-1:] == _PASS
    return game.start, not game._moves, ending, *starmap(_telling_part, game.headers.items())


@lru_cache(maxsize=1 << 12)
def _telling_part(name: str, value: str) -> Hashable:
    return name if name in _FREE_TEXT and _PLAIN_WORDS.fullmatch(value) else (name, value)


def _outline(game: Game) -> list[tuple[int, int, Note]]:
    """Equal for two games if all their lines and notes are."""
    return [
        (node.move, len(node.children), node.note._replace(comment=node.note.comment.strip()))
        for node in Node.of(game).below()
    ]


@contextmanager
def _writer(
    format: str, write: _Write, path: Path | None, losses: Counter[str]
) -> Iterator[Callable[[Game], None]]:
    """Its function adds a game and counts its losses, or raises and adds nothing."""
    if format in _TEXT_FORMATS:
        yield partial(_add_text, _TEXT_FORMATS[format], write, losses, {})
        return
    from flipstakes.othello._formats.wthor.writer import WthorWriter

    is_device = path and path.exists() and not path.is_file()
    with closing(WthorWriter(None if is_device else path, losses)) as writer:
        yield lambda game: _count(_losses(game, writer.add(game)), losses)
        writer.finish(write)


def _add_text(
    format: TextFormat,
    write: _Write,
    losses: Counter[str],
    known: dict[Hashable, list[str]],
    game: Game,
) -> None:
    data = format.compose(game).encode(errors="replace")
    if format in _TREE_FORMATS:
        if len(data) > MAX_TREE:
            raise ValueError(TREE_TOO_LONG)
    elif len(data) > MAX_GAME:
        raise ValueError(TOO_LONG)
    if (lost := known.get(likeness := _likeness(game))) is None:
        lost = _losses(game, format.parse(data.decode()))
        if likeness and len(known) < _MOST_KNOWN:
            known[likeness] = lost
    write(data)
    _count(lost, losses)


@contextmanager
def _opened(file: File, format: str) -> Iterator[_Write]:
    if isinstance(file, str | os.PathLike):
        with atomic_writer(file) as out:
            yield out.write
    elif not hasattr(file, "write"):
        raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
    elif not isinstance(file, io.TextIOBase) and not hasattr(file, "encoding"):
        yield cast(IO[bytes], file).write
    elif format in _TEXT_FORMATS:
        yield lambda data: cast(IO[str], file).write(data.decode())
    else:
        raise TypeError(f"the {format} format needs a file that is open in binary mode")
