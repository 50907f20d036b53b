"""A player that follows an opening book for as long as it can."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flipstakes._core import StopToken
from flipstakes._players import checksum
from flipstakes._players.clock import Clock
from flipstakes._players.monitor import Monitor
from flipstakes._players.othello.position import OthelloPosition
from flipstakes._players.player import Player
from flipstakes.othello import Book
from flipstakes.othello._internal import Allowance, choose_book_move


class BookPlayer(Player[OthelloPosition]):
    def __init__(
        self, path: Path, varies: bool, make_player: Callable[[], Player[OthelloPosition]]
    ) -> None:
        Book(path).close()  # a bad file is refused before any game begins
        self._path, self._varies = path, varies
        self._book: Book | None = None
        self._player = make_player()
        self._rng = random.Random()
        self._allowance: Allowance | None = None

    def attach(self, monitor: Monitor) -> None:
        monitor.watch([self._path])
        self._player.attach(monitor)

    def last_exchange(self) -> tuple[bytes, bytes] | None:
        return self._player.last_exchange()

    def identify(self) -> dict[str, Any]:
        return self._player.identify() | {"book": checksum.of_file(self._path)}

    def new_game(self, position: OthelloPosition, seed: int, clock: Clock) -> None:
        self._rng.seed(seed)
        self._allowance = Allowance() if self._varies else None
        self._open().moves(position.board)  # Opening the book is no part of a timed move.
        self._player.new_game(position, seed, clock)

    def choose(self, position: OthelloPosition, clock: Clock, stop: StopToken) -> object:
        chosen = choose_book_move(self._open(), position.board, self._rng, self._allowance)
        return chosen.move if chosen else self._player.choose(position, clock, stop)

    def close(self) -> None:
        if self._book:
            self._book.close()
            self._book = None
        self._player.close()

    def _open(self) -> Book:
        self._book = self._book or Book(self._path)
        return self._book
