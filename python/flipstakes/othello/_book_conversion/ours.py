"""Our own book, as a source and as a target."""

import sqlite3
import struct
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from flipstakes._core.othello import Board, read_edax, split_edax
from flipstakes._support.text import counted
from flipstakes.othello._book import file, foreign
from flipstakes.othello._book.file import fetch_when_free, has_table, naming_errors
from flipstakes.othello._book.lookup import Book
from flipstakes.othello._book_conversion.stream import Block, Settings, Stream
from flipstakes.othello._engine import Engine
from flipstakes.othello._vocabulary import Move

_SETTINGS = struct.Struct("<5i")
_ROWS_AT_ONCE = 20_000
_HIGHEST_LEVEL = 60
_LEAF_DEPTH = 8
# Rows in the order of their keys go in several times faster, and fill their pages.
_SORT = "INSERT OR IGNORE INTO imported SELECT * FROM unsorted ORDER BY position"
_STEPS_BETWEEN_CHECKS = 100_000


def write(blocks: Iterable[Block], settings: Settings, out: IO[bytes]) -> int:
    path = Path(out.name)
    with closing(file.connect(path, create=True)) as book, naming_errors(path):
        book.execute("PRAGMA cache_spill = 2000")  # nobody reads the draft meanwhile
        book.execute("INSERT INTO settings VALUES ('edax', ?)", [_SETTINGS.pack(*settings)])
        book.execute("CREATE TEMP TABLE unsorted (position BLOB, record BLOB)")
        for block in blocks:
            book.executemany("INSERT INTO unsorted VALUES (?, ?)", split_edax(block.records))
        # Ctrl-C is noticed only in Python code, and then ends the statement.
        book.set_progress_handler(lambda: 0, _STEPS_BETWEEN_CHECKS)
        try:
            count = book.execute(_SORT).rowcount
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                raise KeyboardInterrupt from None
            raise
        book.execute("COMMIT")
    return count


@contextmanager
def opened(path: Path) -> Iterator[Stream]:
    with Book(path) as book:
        with naming_errors(path):
            export = _Export(book, path)
        yield Stream(export.positions, export.settings, export.blocks())


class _Export:
    """Imported positions go out as they came. Grown and played ones go as a lookup gives them."""

    def __init__(self, book: Book, path: Path) -> None:
        self._book, self._path, self._tables = book, path, book._book
        self._tables.execute("BEGIN")  # a build must not change it midway
        self._has_imported = has_table(self._tables, "imported")
        own = ["moves", *["grown"] * has_table(self._tables, "grown")]
        keys = " UNION ".join(f"SELECT DISTINCT position FROM {name}" for name in own)
        boards = (file.board_of(key) for (key,) in fetch_when_free(self._tables, keys))
        self._own = {foreign.key_of(board): board for board in boards}
        self._ends: set[bytes] = set()
        self._engine = Engine(hash_mb=1)
        self.positions = len(self._own)
        if self._has_imported:
            self.positions += self._value("SELECT count(*) FROM imported")
        depths = (f"SELECT max(CAST(depth AS INT)) FROM {name}" for name in ["scores", *own[1:]])
        self._level = min(max(0, *map(self._value, depths)), _HIGHEST_LEVEL)
        stored = self._tables.execute("SELECT value FROM settings WHERE name = 'edax'").fetchone()
        self.settings = Settings(*_SETTINGS.unpack(stored[0])) if stored else Settings(self._level)
        if unscored := self._value(
            "SELECT count(*) FROM moves WHERE after NOT IN (SELECT position FROM scores)"
        ):
            raise ValueError(
                f"{path} has {counted(unscored, 'move')} with no score; build it with a depth"
            )

    def blocks(self) -> Generator[Block, None, None]:
        with naming_errors(self._path):
            for board in self._own.values():
                records = self._records(board)
                yield Block(b"".join(records), len(records))
            if self._has_imported:
                rows = self._tables.execute(
                    "SELECT CAST(position AS BLOB), CAST(record AS BLOB) FROM imported"
                )
                while some := rows.fetchmany(_ROWS_AT_ONCE):
                    records = [key + rest for key, rest in some if key not in self._own]
                    block = Block(*read_edax(b"".join(records)))
                    if block.size != len(records):
                        raise struct.error("an imported position is cut short")
                    yield block

    def _records(self, board: Board) -> list[bytes]:
        """Its own, and one for each position that a move needs to be a link."""
        moves = self._book.moves(board)
        scores = {board.play(each.move).canonical(): round(each.score or 0) for each in moves}
        listed = [(after.canonical(), move) for move, after in board.children()]
        others = [move for after, move in listed if after not in scores]
        if others and scores and not self._book._grown(board)[0]:
            # A position is worth its best move, which nobody need have played.
            found = self._engine.search(
                board, depth=min(self._level + 1, _LEAF_DEPTH), moves=others
            )
            if round(found.score) > max(scores.values()):
                scores[board.play(found.pv[0]).canonical()] = round(found.score)
        links: list[tuple[int, Move]] = []
        leaf, leaf_board, ends = None, None, []
        for after, move in sorted(
            (each for each in listed if each[0] in scores), key=lambda each: -scores[each[0]]
        ):
            if not self._holds(key := foreign.key_of(after)):
                if leaf is None:  # the formats have room for only one move that leaves the book
                    leaf, leaf_board = (scores[after], move), after
                if after == leaf_board:
                    continue
                self._ends.add(key)
                ends.append(self._end(after, -scores[after]))
            links.append((scores[after], move))
        counts = [
            sum(getattr(each, name) for each in moves)
            for name in ("wins", "draws", "losses", "games")
        ]
        return [foreign.record_of(board, counts, self._level, links, leaf), *ends]

    def _end(self, board: Board, value: int) -> bytes:
        """A position of which we have only the value. The formats want its best move too."""
        best = self._engine.search(board, depth=min(max(self._level, 1), _LEAF_DEPTH)).move
        return foreign.record_of(
            board, [0] * 4, self._level, [], None if best is None else (value, best)
        )

    def _holds(self, key: bytes) -> bool:
        query = "SELECT count(*) FROM imported WHERE position = ?"
        return (
            key in self._own
            or key in self._ends
            or bool(self._has_imported and self._value(query, key))
        )

    def _value(self, query: str, *values: object) -> int:
        return int(fetch_when_free(self._tables, query, *values)[0][0] or 0)
