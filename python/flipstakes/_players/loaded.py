"""A user's callable in the process that runs it: its arguments, its hook and its errors."""

import inspect
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from flipstakes._players import checksum
from flipstakes._players.clock import TimeLeft
from flipstakes._players.faults import Fault
from flipstakes._players.modules import ScriptModules
from flipstakes._support.text import shorten

_OURS = str(Path(__file__).parent)


class LoadedCallable:
    """`folder` is a script's own. With `is_alone`, no other player shares this process."""

    def __init__(
        self,
        load: Callable[[], object],
        arguments: dict[str, object],
        folder: Path | None,
        is_alone: bool,
    ) -> None:
        self._is_alone = is_alone
        self._modules = ScriptModules(folder) if folder else None
        self._scope: AbstractContextManager[None] = self._modules or nullcontext()
        if is_alone:
            self._scope.__enter__()
            self._scope = nullcontext()
        function = self._function = self._guarded(load)
        if isinstance(function, type):
            advice = f"give an instance of it, such as {function.__name__}(), or a function"
            raise Fault("crash", f"is a class; {advice}")
        if not callable(function):
            raise Fault("crash", f"is of type {type(function).__name__}, which cannot be called")
        self._arguments = arguments
        # A `clock` with another default, such as `time.time`, means something else.
        clock = None if "clock" in arguments else _parameter(function, "clock")
        self._wants_clock = bool(clock and (clock.default is None or clock.default is clock.empty))
        named = {**arguments, "clock": None} if self._wants_clock else arguments
        if arguments and (mismatch := _mismatch(function, None, **named)):
            raise Fault("crash", f"cannot be called with its arg. options: {mismatch}")
        self._hook = _new_game_hook(function)

    def identify(self) -> dict[str, str]:
        """The checksums of its module's file, and of what a script has imported from its folder."""
        found = {}
        module = sys.modules.get(getattr(self._function, "__module__", ""))
        if self._modules:
            files = [file for file in self._modules.files() if file.is_file()]
            own = getattr(module, "__file__", None)
            if sums := [checksum.of_file(file) for file in files if str(file) != own]:
                found["imports"] = checksum.of_bytes(" ".join(sums).encode())
        elif (file := getattr(module, "__file__", None)) and Path(file).is_file():
            found["checksum"] = checksum.of_file(Path(file))
        return found

    def new_game(self, seed: int) -> None:
        if self._is_alone:  # The caller's generators are not ours to seed.
            random.seed(seed)
            if numpy := sys.modules.get("numpy"):
                numpy.random.seed(seed % 2**32)
        if self._hook:
            self._guarded(partial(self._hook, seed))

    def ask(self, position: object, clock: TimeLeft) -> object:
        more = {"clock": clock} if self._wants_clock else {}
        return self._guarded(partial(self._function, position, **self._arguments, **more))

    def close(self) -> None:
        pass

    def _guarded(self, call: Callable[[], Any]) -> Any:
        try:
            with self._scope:
                return call()
        except (Exception, SystemExit) as error:
            report = traceback.TracebackException.from_exception(error)
            report.stack[:] = [
                frame for frame in report.stack if not frame.filename.startswith((_OURS, "<frozen"))
            ]
            print(*report.format(), sep="", end="", file=sys.stderr)
            last = report.stack[-1] if report.stack else None
            place = f" ({Path(last.filename).name}, line {last.lineno})" if last else ""
            message = shorten(f"{type(error).__name__}: {error}", 400)
            raise Fault("crash", f"raised {message}{place}") from None


def _new_game_hook(function: object) -> Callable[[int], object] | None:
    """A `new_game` that needs other arguments is the bot's own business, and is left alone."""
    inner = getattr(function, "func", function)
    hook: Any = getattr(getattr(inner, "__self__", inner), "new_game", None)
    if not callable(hook):
        return None
    if _parameter(hook, "seed") and not _mismatch(hook, seed=0):
        return lambda seed: hook(seed=seed)
    return None if _mismatch(hook) else lambda seed: hook()


def _signature(function: Callable[..., object]) -> inspect.Signature | None:
    try:
        return inspect.signature(function)
    except (TypeError, ValueError):  # Compiled functions may have none.
        return None


def _parameter(function: Callable[..., object], name: str) -> inspect.Parameter | None:
    signature = _signature(function)
    return signature.parameters.get(name) if signature else None


def _mismatch(function: Callable[..., object], /, *arguments: object, **named: object) -> str:
    try:
        if signature := _signature(function):
            signature.bind(*arguments, **named)
    except TypeError as error:
        return str(error)
    return ""
