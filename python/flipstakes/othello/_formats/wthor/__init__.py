"""WTHOR, the binary database of the Fédération Française d'Othello, with its name files."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from flipstakes._core.othello import replay_wthor
from flipstakes.othello._formats.entries import Entry, placed, refuse_size
from flipstakes.othello._formats.source import Source
from flipstakes.othello._formats.wthor import layout
from flipstakes.othello._formats.wthor.layout import HEADER, OFF_BOARD, RECORD, SQUARE_OF_CODE
from flipstakes.othello._formats.wthor.names import EVENTS, PLAYERS, Names
from flipstakes.othello._game import Game, replayed_game

_RECORDS_AT_ONCE = 256  # too few to set off the garbage collector
_RESULTS = [f"{discs}-{64 - discs}" for discs in range(65)]


def recognises(source: Source) -> bool:
    return source.head.startswith(layout.CENTURIES)


def read(source: Source) -> Iterator[Entry]:
    count, year, depth = _read_header(source.stream.read(HEADER.size))
    folder = source.path and source.path.parent
    decoder = Decoder(Names(folder, PLAYERS), Names(folder, EVENTS), year, depth)
    for done in range(0, count, _RECORDS_AT_ONCE):
        wanted = min(count - done, _RECORDS_AT_ONCE)
        block = source.stream.read(RECORD.size * wanted)
        whole = len(block) // RECORD.size
        yield from decoder.entries(block[: whole * RECORD.size], done + 1)
        if whole < wanted:
            yield ValueError(f"the file is cut off in game {done + whole + 1} of {count}")
            return
    if source.stream.read(RECORD.size).strip(b"\0\x1a\r\n"):  # old transfers padded files
        raise ValueError(f"more follows the {count} games that its header counts")


class Decoder(NamedTuple):
    players: Names
    events: Names
    year: int
    depth: int

    def entries(self, records: bytes, first_number: int) -> Iterator[Entry]:
        """This loop is most of the time that a database takes, so it makes few calls."""
        players, events, year, depth = self
        date, is_solved = str(year), depth != layout.UNSOLVED_DEPTH
        other_depth = "" if depth == layout.SOLVED_DEPTH else str(depth or layout.OLD_DEPTH)
        games = zip(
            itertools.count(first_number), RECORD.iter_unpack(records), replay_wthor(records)
        )
        for number, (event, black, white, discs, perfect_discs, codes), replayed in games:
            if replayed is None or discs > 64:
                yield placed(f"game {number}", _fault(codes, discs))
                continue
            headers = {
                "Event": events[event],
                "Date": date,
                "Black": players[black],
                "White": players[white],
                "Result": _RESULTS[discs],
            }
            if is_solved and perfect_discs <= 64:
                headers["TheoreticalResult"] = _RESULTS[perfect_discs]
                if other_depth:
                    headers["TheoreticalEmpties"] = other_depth
            if not year:
                del headers["Date"]
            yield replayed_game(replayed, headers)


def _fault(codes: bytes, discs: int) -> ValueError:
    squares = codes.rstrip(b"\0").translate(SQUARE_OF_CODE)
    if (bad := squares.find(OFF_BOARD)) >= 0:
        return ValueError(f"move {bad + 1} has the code {codes[bad]}, which is no square")
    try:
        Game(squares)
    except ValueError as error:
        return error
    return ValueError(f"its score is {discs} discs")


def _read_header(header: bytes) -> tuple[int, int, int]:
    if len(header) < HEADER.size:
        raise ValueError("the file is cut off in its WTHOR header")
    _, games, names, year, size, is_puzzles, depth = HEADER.unpack(header)
    if names and not games:
        raise ValueError("it is a WTHOR file of names; the games are in the .wtb files")
    if size not in (0, 8):
        refuse_size(size)
    if is_puzzles:
        raise ValueError("it is a WTHOR file of puzzles, which are not supported")
    return games, year, depth
