"""An outside engine as a player: its client, and that client's life across games."""

from collections.abc import Callable
from typing import Any

from flipstakes._core import StopToken
from flipstakes._players.clock import Clock, Timing
from flipstakes._players.faults import Fault
from flipstakes._players.monitor import Monitor
from flipstakes._players.othello.position import OthelloPosition
from flipstakes._players.player import Player, Scored
from flipstakes._players.program import Program
from flipstakes._support.process import ChildError
from flipstakes._support.text import shorten
from flipstakes.othello._internal import Client, NBoardClient, Pace


class ProgramPlayer(Player[OthelloPosition]):
    """`connect` makes the client. `options` join the player's identity."""

    def __init__(
        self,
        program: Program,
        connect: Callable[..., Client],
        timing: Timing,
        restart: bool,
        **options: object,
    ) -> None:
        self._program, self._connect = program, connect
        self._restart, self._options = restart, options
        self._client: Client | None = None
        self._has_played = False
        self._name = ""
        self._monitor = Monitor()
        control = timing.control
        seconds, increment = (control.start, control.increment) if control else (None, 0.0)
        self._pace = Pace(seconds, increment, timing.per_move)

    def attach(self, monitor: Monitor) -> None:
        self._monitor = monitor

    def identify(self) -> dict[str, Any]:
        identity = self._program.identity()
        self._monitor.watch(self._program.files())
        self._has_played = self._started().probe()
        return {**identity, "restart": self._restart, "program": self._name, **self._options}

    def new_game(self, position: OthelloPosition, seed: int, clock: Clock) -> None:
        if self._restart and self._has_played:
            self.close()
        self._started().new_game(position.opening)
        self._has_played = True

    def choose(self, position: OthelloPosition, clock: Clock, stop: StopToken) -> object:
        played = list(zip(position.moves, position.seconds, strict=True))
        try:
            answer = self._started().best_move(played, clock.left, clock.patience)
        except ChildError as error:
            is_unbounded = self._options.get("depth") == NBoardClient.MAX_DEPTH
            if error.reason == "hang" and is_unbounded and len(played) < 2:
                self._monitor.warn("seems to ignore limits on time over NBoard; give it depth=")
            raise
        if answer.move is None:
            raise Fault("resigned", "resigned")
        return Scored(*answer)

    def last_exchange(self) -> tuple[bytes, bytes] | None:
        return self._client.last_exchange() if self._client else None

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            client.close()

    def _started(self) -> Client:
        if self._client is None:
            program, log = self._program, self._monitor.log
            self._client = self._connect(
                program.words,
                program.folder,
                environment=program.environment,
                listener=log.hear if log else None,
            )
            self._has_played = False
            self._name = shorten(self._client.greet(), 200)
            if warning := self._client.set_pace(self._pace):
                self._monitor.warn(warning)
            for command in program.init:
                self._client.configure(command)
        return self._client
