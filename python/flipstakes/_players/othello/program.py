"""An outside engine as a player: its client, and that client's life across games."""

from collections.abc import Callable
from typing import Any

from flipstakes._core import StopToken
from flipstakes._players.clock import Clock
from flipstakes._players.faults import Fault
from flipstakes._players.othello.position import OthelloPosition
from flipstakes._players.player import Player
from flipstakes._players.program import Program
from flipstakes._support.text import shorten
from flipstakes.othello._internal import Client


class ProgramPlayer(Player[OthelloPosition]):
    """`connect` takes the command and its folder. `options` join the player's identity."""

    def __init__(
        self,
        program: Program,
        connect: Callable[[list[str], str | None], Client],
        restart: bool,
        **options: object,
    ) -> None:
        self._program, self._connect = program, connect
        self._restart, self._options = restart, options
        self._client: Client | None = None
        self._has_played = False
        self._name = ""

    def identify(self) -> dict[str, Any]:
        identity = self._program.identity()
        self._started()
        return {**identity, "restart": self._restart, "program": self._name, **self._options}

    def new_game(self, position: OthelloPosition, seed: int, clock: Clock) -> None:
        if self._restart and self._has_played:
            self.close()
        self._started().new_game(position.opening, clock.timing.control, clock.timing.per_move)
        self._has_played = True

    def choose(self, position: OthelloPosition, clock: Clock, stop: StopToken) -> object:
        answer = self._started().best_move(position.played, clock.left, clock.patience)
        if answer is None:
            raise Fault("resigned", "resigned")
        return answer

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            client.close()

    def _started(self) -> Client:
        if self._client is None:
            self._client = self._connect(self._program.words, self._program.folder)
            self._has_played = False
            self._name = shorten(self._client.greet(), 200)
        return self._client
