"""The SQLite file of a book: its tables, its version and its keys."""

from __future__ import annotations

import errno
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from flipstakes._core.othello import Board, scored_children
from flipstakes.othello._book import foreign
from flipstakes.othello._vocabulary import Color, Move

if TYPE_CHECKING:
    import sqlite3

VERSION = 4
_APPLICATION_ID = int.from_bytes(b"FlBk")
_PAGES_IN_MEMORY = 1 << 16  # 256 MB; past that, readers wait for the build
_SECONDS_A_WAIT = 0.5  # SQLite cannot be interrupted while it waits
_KEY = struct.Struct(">QQ?")
# `position` and `after` are keys. Results and scores are for the side to move at `position`.
_TABLES = {
    "settings": "(name TEXT PRIMARY KEY, value)",
    "games": "(digest BLOB, symmetry INTEGER, players TEXT,"
    " PRIMARY KEY (digest, symmetry, players))",
    "moves": "(position BLOB, after BLOB, games INTEGER, wins INTEGER, draws INTEGER,"
    " losses INTEGER, PRIMARY KEY (position, after))",
    "scores": "(position BLOB PRIMARY KEY, score REAL, depth INTEGER, weights TEXT)",
    "grown": "(position BLOB PRIMARY KEY, moves BLOB, depth INTEGER)",
    # New scores of leaves wait here until all are in, so that no reader sees two evaluations mixed.
    "rescored": "(position BLOB PRIMARY KEY, moves BLOB, weights TEXT)",
    # Positions from other programs' books, each as Edax stores it: its boards, and the rest.
    "imported": "(position BLOB PRIMARY KEY, record BLOB)",
}
FIRST_VERSION_WITH = {"grown": 2, "rescored": 3, "imported": 4}
_SCORED_MOVE = struct.Struct("<Bh")
_STEPS_A_DISC = 32


def key_of(board: Board) -> bytes:
    """The same for all eight images of a position."""
    return exact_key(board.canonical())


def exact_key(board: Board) -> bytes:
    return _KEY.pack(board.black, board.white, board.turn is Color.WHITE)


def board_of(key: object) -> Board:
    if not isinstance(key, bytes):
        raise struct.error("a position is missing")
    black, white, is_white = _KEY.unpack(key)
    if black & white:
        raise struct.error("a position has two discs on one square")
    return Board(black, white, Color.WHITE if is_white else Color.BLACK)


def pack_moves(moves: list[tuple[int, float]]) -> bytes:
    return b"".join(_SCORED_MOVE.pack(move, round(score * _STEPS_A_DISC)) for move, score in moves)


def unpack_moves(board: Board, packed: object) -> list[tuple[Move, float]]:
    """The moves that growth has scored in the canonical `board`."""
    children(board, checked := packed_moves(board, packed), True)
    return [
        (Move(move), steps / _STEPS_A_DISC) for move, steps in _SCORED_MOVE.iter_unpack(checked)
    ]


def packed_moves(board: Board, value: object) -> bytes:
    """SQLite lets anyone put any value in any column."""
    if not (isinstance(value, bytes) and value):
        raise _impossible(board)
    return value


def children(
    board: Board, packed: bytes, only_scored: bool
) -> list[tuple[Move, Board, float | None]]:
    """Each distinct move, the canonical position after it, and its score among `packed`."""
    if (found := scored_children(board, packed, only_scored)) is None:
        raise _impossible(board)
    return found


def _impossible(board: Board) -> struct.error:
    return struct.error(f"{board.canonical().to_text()} has a move or a score that cannot be")


def version_of(book: sqlite3.Connection) -> int:
    return int(fetch_when_free(book, "PRAGMA user_version")[0][0])


def has_table(book: sqlite3.Connection, name: str) -> bool:
    return version_of(book) >= FIRST_VERSION_WITH[name]


def connect(path: Path, *, create: bool = False, is_fixed: bool = False) -> sqlite3.Connection:
    """With `create`, a transaction is left open, in which the file is a book of this version.

    A file that `is_fixed` is read without the locks that would take most of a look-up's time.
    """
    import sqlite3

    if not create and not path.exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    if path.exists() and not path.is_file():
        raise ValueError(f"{path}: it is not a file")
    with naming_errors(path):
        # Even a reader asks to write, so that it can undo what a killed build left unfinished.
        address = (
            f"{uri_of(path.resolve())}?mode={'rwc' if create else 'rw'}&immutable={is_fixed:d}"
        )
        book = sqlite3.connect(
            address, _SECONDS_A_WAIT, uri=True, isolation_level=None, check_same_thread=False
        )
        try:
            if create:
                is_empty = not path.stat().st_size
                fetch_when_free(book, "BEGIN IMMEDIATE")
                if is_empty and not book.execute("SELECT * FROM sqlite_master").fetchone():
                    book.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                    _update(book)
                # Until the commit, changes wait in memory and readers see the book as it was.
                book.execute(f"PRAGMA cache_spill = {_PAGES_IN_MEMORY}")
                _check(book, path, is_new=is_empty)
                _update(book)
            else:
                book.execute("BEGIN")
                fetch_when_free(book, "SELECT count(*) FROM sqlite_master")
                _check(book, path)
                book.execute("COMMIT")
        except BaseException:
            book.close()
            raise
    return book


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a network share's stays in the path."""
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), safe='/:')}"


def fetch_when_free(book: sqlite3.Connection, statement: str, *values: object) -> list[Any]:
    """The statement's rows, however long another connection holds the file. Ctrl-C ends it."""
    while True:
        try:
            return book.execute(statement, values).fetchall()
        except book.OperationalError as error:
            import sqlite3

            if getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
                raise


@contextmanager
def naming_errors(path: Path) -> Iterator[None]:
    """Turns SQLite's errors into the usual ones, with the file's name."""
    import sqlite3

    try:
        yield
    except sqlite3.ProgrammingError:
        raise ValueError(f"{path}: the book is closed") from None
    except (sqlite3.DatabaseError, struct.error) as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            if maker := foreign.maker_of(path):
                remedy = f"flipstakes othello book convert {path.name} book.sqlite"
                raise ValueError(
                    f"{path}: it is {maker}'s book; make one of ours with `{remedy}`"
                ) from None
            raise ValueError(f"{path}: it is not a Flipstakes book") from None
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            raise ValueError(f"{path}: the book is damaged: {error}") from None
        raise OSError(f"{path}: {error}") from None


def _update(book: sqlite3.Connection) -> None:
    """Each version only adds tables."""
    for name, columns in _TABLES.items():
        book.execute(f"CREATE TABLE IF NOT EXISTS {name} {columns} WITHOUT ROWID")
    if book.execute("PRAGMA user_version").fetchone() != (VERSION,):
        book.execute(f"PRAGMA user_version = {VERSION}")


def _check(book: sqlite3.Connection, path: Path, is_new: bool = False) -> None:
    tables = {name for (name,) in book.execute("SELECT name FROM sqlite_master WHERE type='table'")}
    if book.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise ValueError(f"{path}: it is not a Flipstakes book")
    (version,) = book.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise ValueError(f"{path}: it is a book of version {version}; update Flipstakes to read it")
    if missing := {name for name in _TABLES if version >= FIRST_VERSION_WITH.get(name, 0)} - tables:
        raise ValueError(f"{path}: the book is damaged: it has no table {min(missing)}")
    # SQLite reads the missing end of a last page as zeros.
    (pages,), (size,) = (book.execute(f"PRAGMA page_{n}").fetchone() for n in ("count", "size"))
    is_logged = book.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    if not is_new and not is_logged and (lost := pages * size - path.stat().st_size) > 0:
        raise ValueError(f"{path}: the book is damaged: it is cut short by {lost:,} bytes")
