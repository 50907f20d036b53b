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
from flipstakes.othello import Book, BookMove

_DISCS_OF_SLACK = 2


class BookPlayer(Player[OthelloPosition]):
    """Of the book's moves that score near its best, it draws one by how often each was played."""

    def __init__(self, path: Path, make_player: Callable[[], Player[OthelloPosition]]) -> None:
        Book(path).close()  # a bad file is refused before any game begins
        self._path = path
        self._book: Book | None = None
        self._player = make_player()
        self._rng = random.Random()

    def attach(self, monitor: Monitor) -> None:
        monitor.watch([self._path])
        self._player.attach(monitor)

    def last_exchange(self) -> tuple[bytes, bytes] | None:
        return self._player.last_exchange()

    def identify(self) -> dict[str, Any]:
        return self._player.identify() | {"book": checksum.of_file(self._path)}

    def new_game(self, position: OthelloPosition, seed: int, clock: Clock) -> None:
        self._rng.seed(seed)
        self._moves(position)  # Opening the book is no part of a timed move.
        self._player.new_game(position, seed, clock)

    def choose(self, position: OthelloPosition, clock: Clock, stop: StopToken) -> object:
        if not (moves := self._moves(position)):
            return self._player.choose(position, clock, stop)
        if scored := [(each.score, each) for each in moves if each.score is not None]:
            bar = max(score for score, _ in scored) - _DISCS_OF_SLACK
            moves = [each for score, each in scored if score >= bar]
        return self._rng.choices(moves, [each.games for each in moves])[0].move

    def close(self) -> None:
        if self._book:
            self._book.close()
            self._book = None
        self._player.close()

    def _moves(self, position: OthelloPosition) -> list[BookMove]:
        self._book = self._book or Book(self._path)
        return self._book.moves(position.board)
