"""Our end of a conversation with an outside engine, whichever protocol it speaks."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flipstakes._support.process import Child, Listener, find_program
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import Move

_SECONDS_TO_QUIT = 0.5


class Pace(NamedTuple):
    """The limits on time that a program is to keep in every game."""

    seconds: float | None = None
    """On its clock at the start."""
    increment: float = 0.0
    per_move: float | None = None


class Answer(NamedTuple):
    move: str | None
    """Unchecked, or None if it resigns."""
    score: float | None = None


class Client(ABC):
    """Runs the program until `close`. Every failure of the program is a `ChildError`.

    `timeout` is the seconds that it may take to answer anything but a request for a move.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        timeout: float,
        environment: Mapping[str, str] | None = None,
        listener: Listener | None = None,
    ) -> None:
        self._command = [str(find_program(command[0], folder)), *command[1:]]
        self._process = Child(self._command, folder, environment=environment, listener=listener)
        self._timeout = timeout
        self._pace = Pace()
        self._moves_known = 0
        self._name = ""

    @abstractmethod
    def greet(self) -> str:
        """Opens the protocol, and returns what the program calls itself."""

    def probe(self) -> bool:
        """Checks whatever the greeting cannot, and returns whether that took up a game."""
        return False

    @abstractmethod
    def set_pace(self, pace: Pace) -> str:
        """Returns a warning, to follow the program's name, if the limits cannot reach it."""

    @abstractmethod
    def configure(self, command: str) -> None:
        """Sends one of the user's own commands, and waits until it has been obeyed."""

    @abstractmethod
    def new_game(self, opening: Game) -> None: ...

    @abstractmethod
    def best_move(
        self, played: Sequence[tuple[Move, float]], time_left: float | None, timeout: float
    ) -> Answer:
        """`played` has every move since the opening with its seconds, this program's own too."""

    def last_exchange(self) -> tuple[bytes, bytes]:
        """The end of the latest request, and of what came back."""
        quoted = self._process.error("protocol", "")
        return quoted.sent, quoted.received

    def close(self) -> None:
        self._process.close(_SECONDS_TO_QUIT, farewell=b"quit\n")

    @property
    def _is_edax(self) -> bool:
        return self._name.lower().startswith("edax")

    def _send(self, *lines: str, timeout: float) -> None:
        text = "".join(f"{line}\n" for line in lines)
        self._process.send(text.encode(errors="surrogateescape"), timeout)
