"""The record of one game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import SupportsIndex

from flipstakes._core.othello import Board, parse_moves, replay
from flipstakes._support.arguments import instance, instances, wrong_type
from flipstakes._support.text import html_table
from flipstakes.othello._notes import NO_NOTE, Note, aligned, checked_notes
from flipstakes.othello._vocabulary import MOVES, NAMES, PASS, Move

_START = Board()
_MOST_MOVES = 256  # more than any game has, so that an endless iterable ends in an illegal move
_ENDING = ("Result", "Termination", "TheoreticalResult", "TheoreticalEmpties")
_blank = object.__new__

MAX_NESTING = 128
"""A tree needs at most one level for each move and pass."""
TOO_DEEP = f"its variations nest more than {MAX_NESTING} deep"


class Game:
    """A game record: a start, the legal moves from it, and what is known about them.

    Games are equal if their starts, moves and headers are, whatever their notes and variations.

    Args:
        moves: Text such as `"f5d6c3"`, or an iterable of moves. Passes may be left out.
        start: The first position.
        headers: Texts under their PGN names, such as `Black`. They become the dict `game.headers`.
        notes: A `Note` for each move.

    Raises:
        ValueError: If a move is illegal, or no move at all.

    Example:
        >>> from flipstakes import othello
        >>> game = othello.Game("f5d6", headers={"Black": "Ann"}).play("c3")
        >>> game.transcript(), game.board.turn
        ('f5d6c3', Color.WHITE)
    """

    __module__ = "flipstakes.othello"
    __slots__ = ("_board", "_moves", "_notes", "_start", "_variations", "headers")

    def __init__(
        self,
        moves: str | Iterable[int | str] = "",
        start: Board = _START,
        headers: Mapping[str, str] | None = None,
        notes: Iterable[Note] | None = None,
    ) -> None:
        if isinstance(moves, str):
            moves = parse_moves(moves)
        elif not isinstance(moves, bytes):
            if not isinstance(moves, Iterable):
                raise wrong_type("moves", "text or moves", moves)
            moves = bytes(map(Move, islice(moves, _MOST_MOVES)))
        self._moves, self._board = replay(instance("start", start, Board), moves)
        self._start = start
        self.headers = {} if headers is None else checked_headers(headers)
        # Readers leave this unset, or put a function here, as most callers never look at notes.
        self._notes: list[Note] | Callable[[], list[Note]]
        self._variations: list[list[Game]]
        if notes is not None:
            listed = checked_notes(notes, len(self._moves), len(moves))
            is_as_given = len(listed) == len(moves)
            self._notes = aligned(moves, listed, self._moves) if is_as_given else listed

    @property
    def start(self) -> Board:
        """The first position."""
        return self._start

    @property
    def moves(self) -> list[Move]:
        """The moves of the main line, with every pass."""
        return [MOVES[square] for square in self._moves]

    @property
    def board(self) -> Board:
        """The last position."""
        return self._board

    @property
    def notes(self) -> list[Note]:
        """A `Note` for each of `moves`. Replace an item of the list to change one."""
        notes = getattr(self, "_notes", None)
        if not isinstance(notes, list):
            notes = self._notes = notes() if notes else [NO_NOTE] * len(self._moves)
        return notes

    @property
    def variations(self) -> "list[list[Game]]":
        """For each of `moves`, the games that begin at the position before it. Append to add one.

        A variation has notes and variations of its own, but its headers are not stored.
        """
        if not hasattr(self, "_variations"):
            self._variations = [[] for _ in self._moves]
        return self._variations

    def lines(self) -> "list[Game]":
        """Every line from the start, without variations. The first is the main one.

        Each has the game's headers, but only the main line has its result.
        """
        if not has_variations(self):
            return [self]
        others = without_ending(self.headers)
        lines = [Game(self._moves, self._start, self.headers, self.notes)]

        def follow(game: Game, moves: bytes, notes: list[Note], depth: int) -> None:
            for at, variation in branches(game, depth):
                before, said = moves + game._moves[:at], notes + game.notes[:at]
                lines.append(
                    Game(before + variation._moves, self._start, others, said + variation.notes)
                )
                follow(variation, before, said, depth + 1)

        follow(self, b"", [], 0)
        return lines

    def boards(self) -> Iterator[Board]:
        """Every position, from `start` to `board`: one more than there are moves."""
        yield (board := self._start)
        for square in self._moves:
            yield (board := board.play(square))

    def play(self, move: SupportsIndex | str) -> "Game":
        """Returns a new game that is one `move` longer. A forced pass before it may be left out.

        An illegal move is a `ValueError`.
        """
        if (move := Move(move)) == PASS:
            self._board.play(move)  # a record may end in idle passes, but a player may not add one
        notes = [*self.notes, NO_NOTE] if hasattr(self, "_notes") else None
        longer = Game(self._moves + bytes([move]), self._start, self.headers, notes)
        if has_variations(self):
            longer.variations[: len(self._moves)] = map(list, self.variations)
        return longer

    def transcript(self) -> str:
        """The squares run together, as in `f5d6c3`, with passes left out."""
        return "".join([NAMES[move] for move in self._moves if move != PASS])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self.start, self.moves, self.headers) == (other.start, other.moves, other.headers)

    def __repr__(self) -> str:
        start = "" if self._start == _START else f", start={self._start!r}"
        headers = f", headers={self.headers!r}" if self.headers else ""
        return f"Game({''.join(map(str, self.moves))!r}{start}{headers})"

    def _repr_html_(self) -> str:
        from flipstakes.othello._diagram import as_svg

        rows = [("Moves", " ".join(map(str, self.moves))), *self.headers.items()]
        return as_svg(self._board, self._moves[-1:]) + html_table(rows)


def checked_headers(headers: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(headers, dict | Mapping):  # a dict is far quicker to recognise
        raise wrong_type("headers", "a mapping", headers)
    for name, value in headers.items():
        if not isinstance(name, str) or not isinstance(value, str):
            raise TypeError("the names and values of headers must be text")
    return dict(headers)


def notes_of(game: Game) -> list[Note]:
    """For writers: checked, as they may have been changed, and empty if they say nothing."""
    if not hasattr(game, "_notes") or all(note == NO_NOTE for note in game.notes):
        return []
    return checked_notes(game.notes, len(game._moves))


def has_variations(game: Game) -> bool:
    return any(getattr(game, "_variations", ()))


def branches(game: Game, depth: int) -> Iterator[tuple[int, Game]]:
    """Each variation with its move's index, the last move's first, as a tree is walked.

    They are checked, as they may have been changed. `depth` is how deep `game` itself lies.
    """
    if not has_variations(game):
        return
    if depth >= MAX_NESTING:
        raise ValueError(TOO_DEEP)
    if len(game.variations) != len(game._moves):
        raise ValueError(f"variations must have a list for each of the {len(game._moves)} moves")
    boards = list(game.boards())
    for at in reversed(range(len(game._moves))):
        for variation in instances(f"variations[{at}]", game.variations[at], Game):
            if variation._start != boards[at]:
                raise ValueError(f"variations[{at}] must begin at the position before that move")
            if variation._moves:
                yield at, variation


def without_ending(headers: Mapping[str, str]) -> dict[str, str]:
    """For a game that is played on: without the headers that tell how it ended."""
    return {name: text for name, text in headers.items() if name not in _ENDING}


def replayed_game(replayed: tuple[bytes, Board], headers: dict[str, str]) -> Game:
    """For databases: takes what a replay from the usual start gave, and does not copy `headers`."""
    game = _blank(Game)
    game._moves, game._board = replayed
    game._start = _START
    game.headers = headers
    return game
