"""Writes a WTHOR file, and adds its names to the name files beside it."""

import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import IO

from flipstakes._core.othello import Board
from flipstakes._support.locks import Claim
from flipstakes.othello._formats import headers
from flipstakes.othello._formats.wthor import Decoder, layout
from flipstakes.othello._formats.wthor.layout import HEADER, RECORD
from flipstakes.othello._formats.wthor.names import EVENTS, PLAYERS, Names, Register
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import PASS


class WthorWriter:
    """The header counts the games, so they wait in a temporary file until all have come.

    Until then the names' numbers are provisional, as another writer may add names to the folder.
    """

    def __init__(self, path: Path | None, losses: Counter[str]) -> None:
        self._losses = losses
        self._path = path
        self._events, self._players = _registers(path, 0, 0)
        self._years: Counter[int] = Counter()
        self._count = self._solved = self._depth = 0
        self._waiting = tempfile.SpooledTemporaryFile(1 << 20)  # noqa: SIM115

    def add(self, game: Game) -> Game:
        if game.start != Board():
            raise ValueError("WTHOR holds only games from the usual start")
        given = game.headers
        year = int(found[0]) if (found := re.match("[0-9]{4}", given.get("Date", ""))) else 0
        perfect = headers.lead_in(given.get("TheoreticalResult", ""))
        discs, depth = self._discs(game), _depth(given)
        self._depth = self._depth or depth
        self._years[year] += 1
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
        self._solved += perfect is not None and depth == self._depth
        decoder = Decoder(self._players.names, self._events.names, year, self._depth)
        (kept,) = decoder.entries(record, self._count)
        assert isinstance(kept, Game)
        return kept

    def finish(self, write: Callable[[bytes], object]) -> None:
        is_solved = self._solved == self._count
        if not is_solved:  # one depth stands for the whole file
            self._losses["TheoreticalResult"] += self._solved
        depth = (self._depth or layout.SOLVED_DEPTH) if is_solved else layout.UNSOLVED_DEPTH
        # One year stands for the whole file too, so games of several get none, and no wrong one.
        year = next(iter(self._years)) if len(self._years) == 1 else 0
        if not year:
            self._losses["Date"] = self._count - self._years[0]
        write(layout.header(games=self._count, year=year, depth=depth))
        self._waiting.seek(0)
        with Claim(self._path.with_name("WTHOR.JOU"), wait=True) if self._path else nullcontext():
            events, players = _registers(self._path, *_highest_numbers(self._path))
            event_of = cache(lambda old: old and events.number(self._events.names[old]))
            player_of = cache(lambda old: old and players.number(self._players.names[old]))
            for event, black, white, discs, perfect, codes in _records(self._waiting):
                numbers = event_of(event), player_of(black), player_of(white)
                write(RECORD.pack(*numbers, discs, perfect if is_solved else discs, codes))
            players.save()
            events.save()

    def close(self) -> None:
        self._waiting.close()

    def _discs(self, game: Game) -> int:
        if (lead := headers.final_lead(game)) is not None:
            return 32 + lead // 2
        if (outcome := headers.outcome(game)) is not None:
            return 32 + 32 * outcome
        raise ValueError("WTHOR holds only games with a result, and would make one up for this")


def _registers(path: Path | None, event: int, player: int) -> tuple[Register, Register]:
    folder = path and path.parent
    return Register(Names(folder, EVENTS), event), Register(Names(folder, PLAYERS), player)


def _depth(given: dict[str, str]) -> int:
    """The empty squares at which a game's theoretical result was solved."""
    stated = given.get("TheoreticalEmpties", "")
    return int(stated) if re.fullmatch("[2-9]|[1-5][0-9]|60", stated) else layout.SOLVED_DEPTH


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
