"""The record of one game."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from flipstakes._core.othello import Board, parse_moves, replay
from flipstakes._support.arguments import instance
from flipstakes.othello._vocabulary import MOVES, PASS, Move

_START = Board()
_MOST_MOVES = 256  # more than any game has, so that an endless iterable ends in an illegal move
_blank = object.__new__


class Game:
    """A start, legal moves from it, and headers under their PGN names, such as `Black`.

    Passes may be left out of the moves that it is given. An illegal move is a `ValueError`.
    """

    __module__ = "flipstakes.othello"
    __slots__ = ("_board", "_moves", "_start", "headers")

    def __init__(
        self,
        moves: str | Iterable[int | str] = "",
        start: Board = _START,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        if isinstance(moves, str):
            moves = parse_moves(moves)
        elif not isinstance(moves, bytes):
            moves = bytes(map(Move, islice(moves, _MOST_MOVES)))
        self._moves, self._board = replay(instance("start", start, Board), moves)
        self._start = start
        self.headers = dict(headers) if headers else {}

    @property
    def start(self) -> Board:
        return self._start

    @property
    def moves(self) -> list[Move]:
        """With every pass."""
        return [MOVES[square] for square in self._moves]

    @property
    def board(self) -> Board:
        """The last position."""
        return self._board

    def boards(self) -> Iterator[Board]:
        """Every position, from `start` to `board`: one more than there are moves."""
        yield (board := self._start)
        for square in self._moves:
            yield (board := board.play(square))

    def transcript(self) -> str:
        """The squares run together, as in `f5d6c3`, with passes left out."""
        return "".join(str(move) for move in self.moves if move != PASS)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self.start, self.moves, self.headers) == (other.start, other.moves, other.headers)

    def __repr__(self) -> str:
        start = "" if self._start == _START else f", start={self._start!r}"
        headers = f", headers={self.headers!r}" if self.headers else ""
        return f"Game({''.join(map(str, self.moves))!r}{start}{headers})"


def replayed_game(replayed: tuple[bytes, Board], headers: dict[str, str]) -> Game:
    """For databases: takes what a replay from the usual start gave, and does not copy `headers`."""
    game = _blank(Game)
    game._moves, game._board = replayed
    game._start = _START
    game.headers = headers
    return game
