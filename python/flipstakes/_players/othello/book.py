"""A player that follows an opening book for as long as it can."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flipstakes._core import StopToken
from flipstakes._players import checksum
from flipstakes._players.clock import Clock
from flipstakes._players.othello.position import OthelloPosition
from flipstakes._players.player import Player
from flipstakes.othello import Book

_DISCS_OF_SLACK = 2


class BookPlayer(Player[OthelloPosition]):
    """Of the book's moves that score near its best, it draws one by how often each was played."""

    def __init__(self, path: Path, make_player: Callable[[], Player[OthelloPosition]]) -> None:
        Book(path).close()  # a bad file is refused before any game begins
        self._path = path
        self._book: Book | None = None
        self._player = make_player()
        self._rng = random.Random()

    def identify(self) -> dict[str, Any]:
        return self._player.identify() | {"book": checksum.of_file(self._path)}

    def new_game(self, position: OthelloPosition, seed: int, clock: Clock) -> None:
        self._rng.seed(seed)
        self._player.new_game(position, seed, clock)

    def choose(self, position: OthelloPosition, clock: Clock, stop: StopToken) -> object:
        self._book = self._book or Book(self._path)
        if not (moves := self._book.moves(position.board)):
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
