"""A player that follows an opening book for as long as it can."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flipstakes.arena.othello.player import OthelloPlayer
from flipstakes.arena.players import checksum
from flipstakes.arena.players.clock import Clock
from flipstakes.othello import Board, Book, Game, Move

_DISCS_OF_SLACK = 2


class BookPlayer:
    """Of the book's moves that score near its best, it draws one by how often each was played."""

    def __init__(self, path: Path, make_player: Callable[[], OthelloPlayer]) -> None:
        Book(path).close()  # a bad file is refused before any game begins
        self._path = path
        self._book: Book | None = None
        self._player = make_player()
        self._rng = random.Random()

    def identify(self) -> dict[str, Any]:
        return self._player.identify() | {"book": checksum.of_file(self._path)}

    def new_game(self, opening: Game, seed: int, clock: Clock) -> None:
        self._rng.seed(seed)
        self._player.new_game(opening, seed, clock)

    def choose(self, board: Board, played: list[tuple[Move, float]], clock: Clock) -> object:
        self._book = self._book or Book(self._path)
        if not (moves := self._book.moves(board)):
            return self._player.choose(board, played, clock)
        if scored := [(each.score, each) for each in moves if each.score is not None]:
            bar = max(score for score, _ in scored) - _DISCS_OF_SLACK
            moves = [each for score, each in scored if score >= bar]
        return self._rng.choices(moves, [each.games for each in moves])[0].move

    def stop(self) -> None:
        if stop := getattr(self._player, "stop", None):
            stop()

    def close(self) -> None:
        if self._book:
            self._book.close()
            self._book = None
        self._player.close()
