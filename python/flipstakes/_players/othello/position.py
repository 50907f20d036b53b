"""A game of Othello in play, as its players are shown it."""

import operator
from collections.abc import Iterator

from flipstakes._players.faults import Fault
from flipstakes._support.text import shorten
from flipstakes.othello import Board, Game, Move


class OthelloPosition:
    """A player is asked only where it has a square to play, and never to pass."""

    __slots__ = ("board", "legal_moves", "moves", "opening", "seconds")

    def __init__(self, opening: Game) -> None:
        self.opening = opening
        self.board = opening.board
        self.legal_moves = self.board.legal_moves()
        self.moves: list[Move] = []
        """Since the opening, passes too."""
        self.seconds: list[float] = []
        """What each of them took."""

    def __str__(self) -> str:
        return self.board.to_text()

    @property
    def so_far(self) -> Game:
        """The whole game, opening included."""
        return Game(bytes([*self.opening.moves, *self.moves]), self.opening.start)

    def play(self, move: Move, seconds: float = 0.0) -> None:
        self.board = self.board.play(move)
        self.legal_moves = self.board.legal_moves()
        self.moves.append(move)
        self.seconds.append(seconds)

    def checked(self, answer: object) -> Move:
        legal = self.legal_moves
        if type(answer) is Move and answer in legal:
            return answer
        if type(answer) is int and answer in legal:
            return legal[legal.index(answer)]  # type: ignore[arg-type]
        try:
            if isinstance(answer, str):
                return legal[legal.index(Move(answer))]
            if hasattr(answer, "__index__") and not isinstance(answer, bool):
                return legal[legal.index(Move(operator.index(answer)))]
        except (TypeError, ValueError):
            pass
        shown = str(answer) if isinstance(answer, Move) else shorten(repr(answer))
        board = self.board.to_text()
        raise Fault("illegal", f"played {shown}, which is not a legal move in {board}")

    def for_callable(self, seeds: Iterator[int]) -> Board:
        return self.board
