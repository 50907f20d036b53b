"""A Python callable as a player of any game: it takes a position and returns its choice."""

import io
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from typing import Any, TextIO

from flipstakes._core import StopToken
from flipstakes._players.clock import Clock
from flipstakes._players.faults import Fault
from flipstakes._players.loaded import LoadedCallable
from flipstakes._players.log import Log
from flipstakes._players.monitor import Monitor
from flipstakes._players.player import Player, Position
from flipstakes._players.script import Script
from flipstakes._support.process import ChildError
from flipstakes._support.remote import RemoteObject
from flipstakes._support.seeds import derive_seed
from flipstakes._support.text import shorten

_MIN_SECONDS_TO_LOAD = 60


class CallablePlayer(Player[Position[object]]):
    """Runs a `Script` in a process of its own, or in ours, where nothing can end a hang."""

    def __init__(self, script: Script, timeout: float) -> None:
        self._script = script
        self._timeout = timeout
        self._runner: RemoteObject | LoadedCallable | None = None
        self._seeds = _dice_seeds(0)
        self._monitor = Monitor()
        self._wanted: list[str] = []
        self._code: dict[str, str] | None = None

    def attach(self, monitor: Monitor) -> None:
        self._monitor = monitor
        monitor.watch(self._script.files)

    def identify(self) -> dict[str, Any]:
        code = self._call("identify", timeout=max(self._timeout, _MIN_SECONDS_TO_LOAD))
        # A process of its own reads the modules anew whenever a fault restarts it.
        if self._code is None:
            self._code, self._wanted = code, self._call("wanted", timeout=self._timeout)
        elif code != self._code and not self._script.in_process:
            raise self._monitor.changed("a Python module")
        return {**code, **self._script.identity}

    def new_game(self, position: Position[object], seed: int, clock: Clock) -> None:
        self._seeds = _dice_seeds(seed)
        if self._runner is None:
            self.identify()
        self._call("new_game", seed, timeout=self._timeout)

    def choose(self, position: Position[object], clock: Clock, stop: StopToken) -> object:
        if log := self._monitor.log:
            log.write(">", str(position))
        shown = position.for_callable(self._seeds)
        game = getattr(position, "so_far", None) if "game" in self._wanted else None
        left = clock.for_callable() if "clock" in self._wanted else None
        answer = self._call("ask", shown, left, game, timeout=clock.patience)
        if log:
            log.write("<", shorten(str(answer), 400))
        return answer

    def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            runner.close()

    def _call(self, method: str, *arguments: object, timeout: float) -> Any:
        script, log = self._script, self._monitor.log
        if not script.in_process:
            return self._call_remotely(method, arguments, timeout)
        if not log:
            return self._call_here(method, arguments)
        with redirect_stdout(_Tee(sys.stdout, log)), redirect_stderr(_Tee(sys.stderr, log)):
            return self._call_here(method, arguments)

    def _call_here(self, method: str, arguments: tuple[object, ...]) -> Any:
        self._runner = self._runner or self._script.loader()()
        return getattr(self._runner, method)(*arguments)

    def _call_remotely(self, method: str, arguments: tuple[object, ...], timeout: float) -> Any:
        if not isinstance(self._runner, RemoteObject):
            log = self._monitor.log
            on_print = partial(log.hear, "stderr") if log else None
            self._runner = RemoteObject(
                self._script.loader(), self._script.preloads, self._script.environment, on_print
            )
        try:
            return self._runner.call(method, *arguments, timeout=timeout)
        except (Fault, ChildError):
            raise
        except Exception as error:  # its own errors arrive as faults, so this is from pickle
            raise Fault("illegal", f"returned an unreadable value: {error}") from None


class _Tee(io.StringIO):
    """Copies to the log what a callable prints in our own process."""

    def __init__(self, stream: TextIO, log: Log) -> None:
        super().__init__()
        self._stream, self._log = stream, log

    def write(self, text: str) -> int:
        self._log.hear("stderr", text.encode(errors="backslashreplace"))
        return self._stream.write(text)

    def flush(self) -> None:
        self._stream.flush()


def _dice_seeds(seed: int) -> Iterator[int]:
    while True:
        yield (seed := derive_seed(seed, "dice"))
