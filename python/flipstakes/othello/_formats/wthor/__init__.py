"""WTHOR, the binary database of the Fédération Française d'Othello, with its name files."""

from collections.abc import Iterator

from flipstakes.othello._formats.entries import Entry, placed, refuse_size
from flipstakes.othello._formats.source import Source
from flipstakes.othello._formats.wthor import layout
from flipstakes.othello._formats.wthor.layout import HEADER, OFF_BOARD, RECORD, SQUARE_OF_CODE
from flipstakes.othello._formats.wthor.names import EVENTS, PLAYERS, Names
from flipstakes.othello._game import Game

_RECORDS_AT_ONCE = 1024
_RESULTS = [f"{discs}-{64 - discs}" for discs in range(65)]


def recognises(source: Source) -> bool:
    return source.head.startswith(layout.CENTURIES)


def read(source: Source) -> Iterator[Entry]:
    count, year, depth = _read_header(source.stream.read(HEADER.size))
    folder = source.path and source.path.parent
    decode = Decoder(Names(folder, PLAYERS), Names(folder, EVENTS), year, depth).game
    number = 0
    while number < count:
        block = source.stream.read(RECORD.size * min(count - number, _RECORDS_AT_ONCE))
        if len(block) < RECORD.size:
            yield ValueError(f"the file is cut off in game {number + 1} of {count}")
            return
        for fields in RECORD.iter_unpack(block[: len(block) - len(block) % RECORD.size]):
            number += 1
            try:
                yield decode(*fields)
            except ValueError as error:
                yield placed(f"game {number}", error)
    if source.stream.read(RECORD.size).strip(b"\0\x1a\r\n"):  # old transfers padded files
        raise ValueError(f"more follows the {count} games that its header counts")


class Decoder:
    def __init__(self, players: Names, events: Names, year: int, depth: int) -> None:
        self._players = players
        self._events = events
        self._date = str(year)
        self._is_solved = depth != layout.UNSOLVED_DEPTH

    def game(
        self, event: int, black: int, white: int, discs: int, perfect_discs: int, codes: bytes
    ) -> Game:
        if discs > 64:
            raise ValueError(f"its score is {discs} discs")
        squares = codes.rstrip(b"\0").translate(SQUARE_OF_CODE)
        if OFF_BOARD in squares:
            bad = squares.index(OFF_BOARD)
            raise ValueError(f"move {bad + 1} has the code {codes[bad]}, which is no square")
        game = Game(squares)
        game.headers = headers = {
            "Event": self._events[event],
            "Date": self._date,
            "Black": self._players[black],
            "White": self._players[white],
            "Result": _RESULTS[discs],
        }
        if self._is_solved and perfect_discs <= 64:
            headers["TheoreticalResult"] = _RESULTS[perfect_discs]
        if self._date == "0":
            del headers["Date"]
        return game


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
