"""WTHOR, the binary database of the Fédération Française d'Othello, with its name files."""

import struct
from collections.abc import Iterator
from pathlib import Path

from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game

# After the file's date: games, names, year, board size, whether it holds puzzles, solving depth.
_HEADER = struct.Struct("<4xIHHBBBx")
# Event, Black, White, Black's discs as played and under perfect play, moves.
_RECORD = struct.Struct("<HHHBB60s")
_NAME_WIDTHS = {"jou": 20, "trn": 26}
_CENTURIES = (b"\x13", b"\x14", b"\x15")  # the first byte; no text begins with these
_OFF_BOARD = 0xFF
_SQUARE_OF_CODE = bytes(
    8 * (row - 1) + column - 1 if 1 <= row <= 8 and 1 <= column <= 8 else _OFF_BOARD
    for row, column in (divmod(code, 10) for code in range(256))
)


def recognises(source: Source) -> bool:
    return source.head.startswith(_CENTURIES)


def read(source: Source) -> Iterator[Game]:
    count, year = _read_header(source.stream.read(_HEADER.size))
    players, events = _names(source.path, "jou"), _names(source.path, "trn")
    date = str(year)
    for number in range(1, count + 1):
        record = source.stream.read(_RECORD.size)
        if len(record) < _RECORD.size:
            raise ValueError(f"the file is cut off in game {number} of {count}")
        event, black, white, discs, perfect_discs, codes = _RECORD.unpack(record)
        headers = {
            "Event": events.get(event) or f"#{event}",
            "Date": date,
            "Black": players.get(black) or f"#{black}",
            "White": players.get(white) or f"#{white}",
            "Result": f"{discs}-{64 - discs}",
            "TheoreticalResult": f"{perfect_discs}-{64 - perfect_discs}",
        }
        try:
            if discs > 64:
                raise ValueError(f"its score is {discs} discs")
            game = Game(_squares(codes), headers=headers)
        except ValueError as error:
            raise ValueError(f"game {number}: {error}") from None
        yield game
    if source.stream.read(_RECORD.size).strip(b"\0\x1a\r\n"):  # old transfers padded files
        raise ValueError(f"more follows the {count} games that its header counts")


def _read_header(header: bytes) -> tuple[int, int]:
    if len(header) < _HEADER.size:
        raise ValueError("the file is cut off in its WTHOR header")
    games, names, year, size, is_puzzles, _ = _HEADER.unpack(header)
    if names and not games:
        raise ValueError("it is a WTHOR file of names; the games are in the .wtb files")
    if size not in (0, 8):
        raise ValueError(f"its board size is {size}, and only 8 is supported")
    if is_puzzles:
        raise ValueError("it is a WTHOR file of puzzles, which are not supported")
    return games, year


def _squares(codes: bytes) -> bytes:
    squares = codes.rstrip(b"\0").translate(_SQUARE_OF_CODE)
    if (bad := squares.find(_OFF_BOARD)) >= 0:
        raise ValueError(f"move {bad + 1} has the code {codes[bad]}, which is no square")
    return squares


def _names(games_file: Path | None, kind: str) -> dict[int, str]:
    """From the name file beside the games, if there is one. It may be too old to have them all."""
    if games_file is None:
        return {}
    width = _NAME_WIDTHS[kind]
    for path in sorted(games_file.parent.iterdir(), reverse=True):
        if path.name.lower() in (f"wthor.{kind}", f"wth.{kind}") and path.is_file():
            with path.open("rb") as file:
                data = file.read(_HEADER.size + (width << 16))[_HEADER.size :]
            return {
                index: data[at : at + width].partition(b"\0")[0].decode("latin-1").strip()
                for index, at in enumerate(range(0, len(data), width))
            }
    return {}
