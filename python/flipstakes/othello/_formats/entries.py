"""What a format's reader yields: a game, or the error that stands in a bad game's place."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from operator import getitem
from typing import NoReturn, TypeAlias, TypeVar

from flipstakes._core.othello import Board, sided_moves
from flipstakes._support.text import shorten
from flipstakes.othello._game import Game
from flipstakes.othello._notes import Note, aligned
from flipstakes.othello._vocabulary import MOVES, PASS, Color, IllegalMoveError, InvalidMoveError

Entry: TypeAlias = Game | ValueError
T = TypeVar("T")

MAX_GAME = 1 << 20
"""The most characters in the text of one game."""
TOO_LONG = f"it is longer than the limit of {MAX_GAME:,} characters"
MAX_TREE = 1 << 23
"""The same in the formats that hold variations."""
TREE_TOO_LONG = f"it is longer than the limit of {MAX_TREE:,} characters"
ANTI = "it is anti-Othello, which is not supported"

SIDES = {"B": Color.BLACK, "W": Color.WHITE}

_TURNS = {Color.BLACK: "BW" * 64, Color.WHITE: "WB" * 64}
_PASS = int(PASS)
_MOST_MOVES = 10_000
_LONGEST_RUN = 2048
_CODES = {str(move): int(move) for move in MOVES} | dict.fromkeys(("pa", "ps", "--"), int(PASS))


def placed(place: str, error: ValueError) -> ValueError:
    """The same error, with `place` before its message."""
    error.args = (f"{place}: {error}",)
    return error


def parse_each(
    records: Iterable[tuple[int, T | ValueError]], parse: Callable[[T], Game]
) -> Iterator[Entry]:
    """Each record comes with the number of its first line."""
    for number, (line, record) in enumerate(records, 1):
        try:
            entry = record if isinstance(record, ValueError) else parse(record)
        except ValueError as error:
            entry = error
        if isinstance(entry, ValueError):
            placed(f"game {number}, line {line + getattr(entry, 'lines_below', 0)}", entry)
        yield entry


def refuse_size(size: object) -> NoReturn:
    raise ValueError(f"its board size is {shorten(str(size), 12)}, and only 8 is supported")


@dataclass(slots=True)
class SidedMoves:
    """The moves of a format that says who made each."""

    codes: bytes = b""
    sides: str = ""
    """`B` or `W` for each."""
    error: InvalidMoveError | None = None
    """That of the first one that is no square. It is raised once the game's place is known."""

    def add(self, side: str, name: str) -> None:
        if (code := _CODES.get(name.strip().lower())) is None:
            cause = f"move {len(self.codes) + 1}: {shorten(name, 20)!r} is no square"
            self.error = self.error or InvalidMoveError(cause)
        self._extend(bytes([code or 0]), side)

    def take(self, text: str, position: int, in_nodes: bool) -> int:
        """Adds the moves of the usual form that stand at `position`, and returns where they end."""
        codes, sides, length = sided_moves(text[position : position + _LONGEST_RUN], in_nodes)
        self._extend(codes, sides)
        return position + length

    def checked_codes(self) -> bytes:
        if self.error:
            raise self.error
        return self.codes

    def _extend(self, codes: bytes, sides: str) -> None:
        if len(self.codes) < _MOST_MOVES:
            self.codes += codes
            self.sides += sides
        elif codes:
            self.error = self.error or InvalidMoveError(f"it has more than {_MOST_MOVES:,} moves")


def move_codes(names: Iterable[str]) -> bytes:
    moves = SidedMoves()
    for name in names:
        moves.add("", name)
    return moves.checked_codes()


def game_from(moves: str | bytes, start: Board, headers: dict[str, str] | None = None) -> Game:
    """Some programs set the first four discs the other way round, and the error then says so."""
    try:
        return Game(moves, start, headers)
    except IllegalMoveError as error:
        mirrored = Board().transformed(1)
        with suppress(IllegalMoveError):
            if start == Board() and len(Game(moves, mirrored).moves) > 2:
                hint = "the game is legal from the mirrored start, with Black on d4 and e5"
                error.args = (f"{error}; {hint}: put {mirrored.to_text()} before its moves",)
        raise


def game_of_sides(moves: SidedMoves, start: Board, notes: Callable[[], list[Note]]) -> Game:
    """A side that the rules deny is an error.

    `notes` gives a note for each of `moves`, and is called only if they are wanted.
    """
    game = game_from(codes := moves.checked_codes(), start)
    game._notes = partial(_aligned_notes, codes, notes, game._moves)
    turns = _TURNS[start.turn][: len(game._moves)]
    if _at_squares(moves.sides, codes) != (actual := _at_squares(turns, game._moves)):
        stated = ((at, side) for at, side in enumerate(moves.sides) if codes[at] != PASS)
        at, side = next(
            each for each, mover in zip(stated, actual, strict=True) if each[1] != mover
        )
        given, mover = SIDES[side], SIDES[side].opponent
        raise IllegalMoveError(f"move {at + 1}: it is given to {given}, but is {mover}'s turn")
    return game


def _at_squares(sides: str, codes: bytes) -> str:
    """Without those of the passes."""
    at = len(codes)
    while (at := codes.rfind(_PASS, 0, at)) >= 0:
        sides = sides[:at] + sides[at + 1 :]
    return sides


def _aligned_notes(given: bytes, notes: Callable[[], list[Note]], moves: bytes) -> list[Note]:
    return aligned(given, notes(), moves)


def spelt(game: Game, tokens: Mapping[Color, Sequence[str]]) -> Iterator[str]:
    """The text of each move, from a table of each side's."""
    sides = tokens[game.start.turn], tokens[game.start.turn.opponent]
    return map(getitem, cycle(sides), game._moves)
