"""A policy that chooses for many games of Othello at once."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from flipstakes._players.faults import Fault
from flipstakes._players.othello.position import OthelloPosition
from flipstakes._support.arguments import whole_number, wrong_type
from flipstakes._support.text import shorten
from flipstakes.othello import Board

_MOST_GAMES = 4096


class Batched:
    """Given one board, as in a session or an environment, it is an ordinary callable player."""

    _is_batched = True

    def __init__(self, policy: Callable[[Any], Any], size: int) -> None:
        if not callable(policy) or isinstance(policy, type):
            raise wrong_type("policy", "a function", policy)
        self.func = policy  # As with `partial`, checksums and hooks look inside by this name.
        self.size = whole_number("size", size, 1, _MOST_GAMES)
        self.__name__ = getattr(policy, "__name__", type(policy).__name__)

    def __call__(self, positions: Any) -> object:
        if isinstance(positions, Board):
            from flipstakes.othello.batch import from_boards

            actions = self(from_boards([positions]))
            return actions[0] if isinstance(actions, list) and len(actions) == 1 else actions
        actions = self.func(positions)
        # As a list, a tensor reaches the referee without its framework.
        return actions.tolist() if hasattr(actions, "tolist") else actions


class Positions:
    """The games in which a batched player is to move, as one position."""

    def __init__(self, games: Sequence[OthelloPosition]) -> None:
        self._games = games

    def __str__(self) -> str:
        return f"{len(self._games)} positions"

    def checked(self, answer: object) -> Sequence[object]:
        """One answer for each game, which that game has yet to check."""
        if isinstance(answer, list | tuple) and len(answer) == len(self._games):
            return answer
        found = f"{len(answer)} actions" if isinstance(answer, list) else shorten(repr(answer))
        raise Fault("illegal", f"returned {found} for {self}")

    def for_callable(self, seeds: Iterator[int]) -> object:
        from flipstakes.othello.batch import from_boards

        return from_boards([game.board for game in self._games])
