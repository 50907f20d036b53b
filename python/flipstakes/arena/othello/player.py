"""What the referee asks of an Othello player."""

from typing import Any, Protocol

from flipstakes.arena.players.clock import Clock
from flipstakes.othello import Board, Game, Move


class OthelloPlayer(Protocol):
    """Any method but `close` may raise `Fault`. The player starts when it is first needed."""

    def identify(self) -> dict[str, Any]:
        """The options, versions and checksums that make it this player."""

    def new_game(self, opening: Game, seed: int, clock: Clock) -> None: ...

    def choose(self, board: Board, played: list[tuple[Move, float]], clock: Clock) -> object:
        """Its move, which the referee checks. It is never asked to pass.

        `played` has the moves since the opening, passes too, each with the seconds that it took.
        """

    def close(self) -> None:
        """Ends its process. If it is used again, it starts afresh."""
