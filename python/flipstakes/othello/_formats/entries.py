"""What a format's reader yields: a game, or the error that stands in a bad game's place."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NoReturn, TypeAlias, TypeVar

from flipstakes._core.othello import Board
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

_NAMES = tuple(map(str, MOVES))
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


def move_codes(names: Sequence[str]) -> bytes:
    try:
        return bytes(_CODES[name.strip().lower()] for name in names)
    except KeyError:
        at = next(at for at, name in enumerate(names) if name.strip().lower() not in _CODES)
        raise InvalidMoveError(f"move {at + 1}: {shorten(names[at], 20)!r} is no square") from None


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


def game_of_sides(
    moves: Sequence[tuple[Color, str]], start: Board, notes: Callable[[], list[Note]]
) -> Game:
    """For formats that say who made each move: a side that the rules deny is an error.

    `notes` gives a note for each of `moves`, and is called only if they are wanted.
    """
    codes = move_codes([name for _, name in moves])
    game = game_from(codes, start)
    game._notes = partial(_aligned_notes, codes, notes, game._moves)
    stated = ((at, side) for at, (side, _) in enumerate(moves) if codes[at] != PASS)
    actual = (side for side, move in sides_and_moves(game) if move != "pass")
    for (at, side), mover in zip(stated, actual, strict=True):
        if side != mover:
            raise IllegalMoveError(f"move {at + 1}: it is given to {side}, but is {mover}'s turn")
    return game


def _aligned_notes(given: bytes, notes: Callable[[], list[Note]], moves: bytes) -> list[Note]:
    return aligned(given, notes(), moves)


def sides_and_moves(game: Game) -> list[tuple[Color, str]]:
    sides = game.start.turn, game.start.turn.opponent
    return [(sides[at % 2], _NAMES[move]) for at, move in enumerate(game._moves)]
