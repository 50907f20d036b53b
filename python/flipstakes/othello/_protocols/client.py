"""Our end of a conversation with an outside engine, whichever protocol it speaks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from flipstakes._support.process import Child, find_program
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import Move

_SECONDS_TO_QUIT = 0.5


class Client(ABC):
    """Runs the program until `close`. Every failure of the program is a `ChildError`.

    `timeout` is the seconds that it may take to answer anything but a request for a move.
    """

    def __init__(self, command: Sequence[str], folder: str | None, timeout: float) -> None:
        self._process = Child([str(find_program(command[0], folder)), *command[1:]], folder)
        self._timeout = timeout
        self._moves_known = 0

    @abstractmethod
    def greet(self) -> str:
        """Opens the protocol, and returns what the program calls itself."""

    @abstractmethod
    def new_game(
        self, opening: Game, control: tuple[float, float] | None, per_move: float | None
    ) -> None:
        """`control` is the seconds for the game and the increment."""

    @abstractmethod
    def best_move(
        self, played: Sequence[tuple[Move, float]], time_left: float | None, timeout: float
    ) -> str | None:
        """The program's answer, unchecked, or None if it resigns.

        `played` has every move since the opening with its seconds, this program's own included.
        """

    def close(self) -> None:
        self._process.close(_SECONDS_TO_QUIT, farewell=b"quit\n")

    def _send(self, *lines: str, timeout: float) -> None:
        self._process.send("".join(f"{line}\n" for line in lines).encode(), timeout)
