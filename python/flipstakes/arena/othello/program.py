"""What players behind a text protocol have in common: a process, and its life across games."""

from abc import ABC, abstractmethod
from typing import Any

from flipstakes.arena.players.process import Child
from flipstakes.arena.players.program import Program

_SECONDS_TO_QUIT = 0.5


class ProgramPlayer(ABC):
    def __init__(self, program: Program, timeout: float, restart: bool) -> None:
        self._program = program
        self._timeout = timeout
        self._restart = restart
        self._process: Child | None = None
        self._has_played = False
        self._introduction: dict[str, Any] = {}

    def identify(self) -> dict[str, Any]:
        identity = self._program.identity()
        self._start()
        return {**identity, "restart": self._restart, **self._introduction}

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close(_SECONDS_TO_QUIT, farewell=b"quit\n")

    @abstractmethod
    def _greet(self) -> dict[str, Any]:
        """Opens the protocol, and returns what the program says of itself."""

    def _start(self) -> Child:
        if self._process is None:
            self._process = self._program.start()
            self._has_played = False
            self._introduction = self._greet()
        return self._process

    def _begin_game(self) -> None:
        if self._restart and self._has_played:
            self.close()
        self._start()
        self._has_played = True

    def _send(self, *lines: str, timeout: float) -> Child:
        process = self._start()
        process.send("".join(f"{line}\n" for line in lines).encode(), timeout)
        return process
