"""Why a move was worse than the best one: the core's facts, each with its sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from flipstakes._core import othello as core
from flipstakes._core.othello import Board
from flipstakes._support.wording import Phrase, _, listed_with_and, ngettext
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import Move
from flipstakes.othello._words import SIDES

OTHER = "other"
"""In totals, the key of the mistakes for which no reason is sure."""
LABELS = {
    "gives_corner": _("Gave up a corner"),
    "misses_corner": _("Missed a corner"),
    "loses_corner": _("Lost a corner later"),
    "x_square": _("Played an X-square"),
    "c_square": _("Played a C-square"),
    "loses_stable": _("Lost stable discs"),
    "loses_region": _("Lost a region's last move"),
    "few_moves": _("Was left few moves"),
    "gives_moves": _("Gave many moves"),
    "flips_many": _("Flipped too much early"),
    "builds_wall": _("Built a wall"),
    OTHER: _("No sure reason"),
}


class Reason(NamedTuple):
    """A fact that holds after a mistake and not after the best move."""

    key: str
    """Such as `gives_corner`."""
    text: str
    board: Board
    """The position that shows it: the one after the move, or a few expected moves later."""
    squares: tuple[Move, ...]
    """The corner, the region, the moves or the discs that it speaks of."""


Reason.__module__ = "flipstakes.othello"


def keys(
    board: Board, played: Sequence[Move], better: Sequence[Move], loss: float
) -> tuple[str, ...]:
    return tuple(each[0] for each in core.reasons(board, bytes(played), bytes(better), loss))


def explained(
    board: Board, played: Sequence[Move], better: Sequence[Move], loss: float
) -> list[Reason]:
    return [
        Reason(
            key,
            _sentence(key, board, played[:plies], better[0], squares, instead),
            Game(played[:plies], board).board,
            tuple(squares),
        )
        for key, plies, squares, instead in core.reasons(board, bytes(played), bytes(better), loss)
    ]


def _sentence(
    key: str,
    board: Board,
    line: Sequence[Move],
    best: Move,
    squares: list[Move],
    instead: int | None,
) -> Phrase:
    side, other = SIDES[board.turn], SIDES[board.turn.opponent]
    sequel, corner, count = " ".join(map(str, line)), next(iter(squares), None), len(squares)
    match key:
        case "gives_corner":
            return _("It lets {other} take the corner {corner}.", other=other, corner=corner)
        case "misses_corner":
            return _("It passes up the corner {corner}.", corner=corner)
        case "loses_corner":
            return _(
                "{other} can get the corner {corner}, as in {sequel}.",
                other=other,
                corner=corner,
                sequel=sequel,
            )
        case "x_square":
            return _(
                "It is an X-square, which opens the way to the empty corner {corner}.",
                corner=corner,
            )
        case "c_square":
            return _(
                "It is a C-square, on the edge beside the empty corner {corner}.", corner=corner
            )
        case "builds_wall":
            return _(
                "It builds a wall: {count} of {side}'s discs touch empty squares, "
                "against {instead} after {best}.",
                count=count,
                side=side,
                instead=instead,
                best=best,
            )
        case "loses_stable":
            return _(
                "After {sequel}, {other} has {count} discs for good. "
                "Playing {best} instead denies them.",
                sequel=sequel,
                other=other,
                count=count,
                best=best,
            )
        case "loses_region":
            return _(
                "{other} gets the last move among {squares}. With {best}, {side} would.",
                other=other,
                squares=listed_with_and(squares),
                best=best,
                side=side,
            )
        case "few_moves":
            return _(
                "After {sequel}, {side} has {moves}. Playing {best} instead leaves {instead}.",
                sequel=sequel,
                side=side,
                moves=_moves(count),
                best=best,
                instead=instead,
            )
        case "gives_moves":
            return _(
                "It gives {other} {moves}, where {best} gives {instead}.",
                other=other,
                moves=_moves(count),
                best=best,
                instead=instead,
            )
    return _(
        "It flips {count} discs, and {best} only {instead}. Early on, more discs mean fewer moves.",
        count=count,
        best=best,
        instead=instead,
    )


def _moves(count: int) -> Phrase:
    return ngettext("{count} legal move", "{count} legal moves", count)
