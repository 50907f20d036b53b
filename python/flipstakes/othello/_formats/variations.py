"""Hangs the variations that PGN and SGF give on their game."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from flipstakes._core.othello import Board
from flipstakes.othello._formats.entries import placed
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import MOVES, PASS


class Written(Protocol):
    """A variation as its file has it."""

    begins: int
    """Its place in the game's text."""

    def codes(self) -> bytes: ...


W = TypeVar("W", bound=Written)


def attach(
    game: Game,
    given: bytes,
    variations: Iterable[tuple[int, W]],
    build: Callable[[W, Board, bytes], Game],
    before: bytes,
    text: str,
) -> None:
    """Each variation comes with the index of its move in `given`, which may leave passes out.

    `before` is the moves that lead to the game's start. `build` is told those of each variation.
    """
    boards, places = list(game.boards()), _places(given, game._moves)
    for index, written in variations:
        at = places[min(index, len(given))]
        earlier = before + game._moves[:at]
        try:
            if written.codes()[:1] == earlier[-1:] == bytes([PASS]) and at:
                at, earlier = at - 1, earlier[:-1]  # it spells out the pass before that move
            variation = build(written, boards[at], earlier)
            if variation._moves and at == len(game._moves):
                raise ValueError("there is no move for it to replace")
        except ValueError as error:
            if not hasattr(error, "lines_below"):  # only the innermost variation is named
                vars(error)["lines_below"] = text.count("\n", 0, written.begins)
                moves = "".join(str(MOVES[code]) for code in earlier if code != PASS)
                placed(f"the variation {f'after {moves}' if moves else 'from the start'}", error)
            raise
        if variation._moves:
            game.variations[at].append(variation)


def _places(given: bytes, moves: bytes) -> list[int]:
    """Where each of `given` stands in `moves`, which has every pass, and then the end of those."""
    places, at = [], 0
    for move in given:
        at += at < len(moves) and move != PASS and moves[at] == PASS
        places.append(min(at, len(moves)))
        at += 1
    return [*places, len(moves)]
