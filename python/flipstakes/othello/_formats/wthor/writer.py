"""Writes a WTHOR file, and adds its names to the name files beside it."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from flipstakes._core.othello import Board
from flipstakes.othello._formats import headers
from flipstakes.othello._formats.wthor import Decoder, layout
from flipstakes.othello._formats.wthor.layout import HEADER, RECORD
from flipstakes.othello._formats.wthor.names import EVENTS, PLAYERS, Names, Register
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import PASS


class WthorWriter:
    """The header counts the games, so they wait in a temporary file until all have come."""

    def __init__(self, out: IO[bytes], path: Path | None, losses: Counter[str]) -> None:
        self._out = out
        self._losses = losses
        event, player = _highest_numbers(path)
        folder = path and path.parent
        self._players = Register(Names(folder, PLAYERS), player)
        self._events = Register(Names(folder, EVENTS), event)
        self._year = self._count = self._solved = 0
        self._waiting = tempfile.SpooledTemporaryFile(1 << 20)  # noqa: SIM115

    def add(self, game: Game) -> Game:
        if game.start != Board():
            raise ValueError("WTHOR holds only games from the usual start")
        given = game.headers
        if not self._year and (year := re.match("[0-9]{4}", given.get("Date", ""))):
            self._year = int(year[0])
        perfect = headers.lead_in(given.get("TheoreticalResult", ""))
        discs = self._discs(game)
        record = RECORD.pack(
            self._events.number(given.get("Event", "")),
            self._players.number(given.get("Black", "")),
            self._players.number(given.get("White", "")),
            discs,
            discs if perfect is None else 32 + perfect // 2,
            bytes(layout.code_of(move) for move in game.moves if move != PASS),
        )
        self._waiting.write(record)
        self._count += 1
        self._solved += perfect is not None
        decoder = Decoder(self._players.names, self._events.names, self._year, layout.SOLVED_DEPTH)
        (kept,) = decoder.entries(record, self._count)
        assert isinstance(kept, Game)
        return kept

    def finish(self) -> None:
        is_solved = self._solved == self._count
        if not is_solved:  # one depth stands for the whole file
            self._losses["TheoreticalResult"] += self._solved
        depth = layout.SOLVED_DEPTH if is_solved else layout.UNSOLVED_DEPTH
        self._out.write(layout.header(games=self._count, year=self._year, depth=depth))
        self._waiting.seek(0)
        for event, black, white, discs, perfect, codes in _records(self._waiting):
            perfect = perfect if is_solved else discs
            self._out.write(RECORD.pack(event, black, white, discs, perfect, codes))
        self._players.save()
        self._events.save()

    def close(self) -> None:
        self._waiting.close()

    def _discs(self, game: Game) -> int:
        if (lead := headers.final_lead(game)) is not None:
            return 32 + lead // 2
        if (outcome := headers.outcome(game)) is not None:
            return 32 + 32 * outcome
        self._losses["an unknown result (the discs so far stand for it)"] += 1
        return 32 + game.board.final_score() // 2


def _records(file: IO[bytes]) -> Iterator[tuple[int, int, int, int, int, bytes]]:
    while block := file.read(RECORD.size << 10):
        yield from RECORD.iter_unpack(block[: len(block) - len(block) % RECORD.size])


def _highest_numbers(path: Path | None) -> tuple[int, int]:
    """Of an event and of a player, in the folder's other files: new names must come after them."""
    event = player = 0
    for other in path.parent.glob("*.[Ww][Tt][Bb]") if path else ():
        if other != path and other.is_file():
            with other.open("rb") as file:
                header = file.read(HEADER.size)
                if header.startswith(layout.CENTURIES) and header[12:14] in (b"\0\0", b"\x08\0"):
                    for record in _records(file):
                        event, player = max(event, record[0]), max(player, record[1], record[2])
    return event, player
