"""A user's callable in the process that runs it: its arguments, its hook and its errors."""

import importlib
import inspect
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from flipstakes._players import checksum
from flipstakes._players.clock import TimeLeft
from flipstakes._players.faults import Fault
from flipstakes._players.modules import ScriptModules
from flipstakes._players.sources import FreshSource, is_users, with_their_imports
from flipstakes._support.functions import unwrapped
from flipstakes._support.text import shorten

SOURCE = "__flipstakes_source__"
"""Under this name a script's module holds its text, which came with the match and from no file."""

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
        self._scope: AbstractContextManager[None] = nullcontext()
        importlib.invalidate_caches()  # A module may be newer than Python's list of its folder.
        if is_alone:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), FreshSource)
            sys.path[:0] = [str(folder)] if folder else []
        elif folder:
            self._scope = ScriptModules(folder)
        self._identity: dict[str, str]
        function, self._identity = self._guarded(partial(_loaded, load))
        if not is_alone and not folder:  # We may have loaded its module before the last edit.
            self._identity = {"checksum": checksum.of_callable(function)}
        self.function = function
        if isinstance(function, type):
            advice = f"give an instance of it, such as {function.__name__}(), or a function"
            raise Fault("crash", f"is a class; {advice}")
        if not callable(function):
            raise Fault("crash", f"is of type {type(function).__name__}, which cannot be called")
        self._arguments = arguments
        signature = _signature(function)
        names = list(signature.parameters) if signature else []
        wanted = ["clock"] * ("clock" in names) + ["game"] * ("game" in names[1:])
        self._extras = [name for name in wanted if name not in arguments]
        named = {**arguments, **dict.fromkeys(self._extras)}
        if arguments and (mismatch := _mismatch(function, None, **named)):
            raise Fault("crash", f"cannot be called with its arg. options: {mismatch}")
        self._hook = _new_game_hook(function)

    def identify(self) -> dict[str, str]:
        """Checksums of its code, and of the user's modules that it loaded or can come to load."""
        return self._identity

    def new_game(self, seed: int) -> None:
        if self._is_alone:  # The caller's generators are not ours to seed.
            random.seed(seed)
            if numpy := sys.modules.get("numpy"):
                numpy.random.seed(seed % 2**32)
        if self._hook:
            self._guarded(partial(self._hook, seed))

    def wanted(self) -> list[str]:
        """Which of `clock` and `game` it takes. Another process is not sent the others."""
        return self._extras

    def ask(self, position: object, clock: TimeLeft | None, game: object) -> object:
        offered = {"clock": clock, "game": game}
        more = {name: offered[name] for name in self._extras if offered[name] is not None}
        return self._guarded(partial(self.function, position, **self._arguments, **more))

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
            notes = getattr(error, "__notes__", [])
            message = shorten(", ".join([f"{type(error).__name__}: {error}", *notes]), 400)
            raise Fault("crash", f"raised {message}{place}") from None


def _loaded(load: Callable[[], object]) -> tuple[object, dict[str, str]]:
    """The callable, and the checksum of the user's modules that came with it."""
    before = set(sys.modules)
    function = load()
    new = {name: module for name, module in sys.modules.copy().items() if name not in before}
    names = {name: getattr(module, "__dict__", {}) for name, module in new.items()}
    files = {
        name: each["__file__"]
        for name, each in names.items()
        if each.get("__spec__")
        and is_users(each.get("__file__"))
        and Path(each["__file__"]).is_file()
    }
    scripts = [each[SOURCE] for each in names.values() if SOURCE in each]
    sums = [
        checksum.of_file(Path(file))
        for _, file in sorted(with_their_imports(files, scripts).items())
    ]
    own = [each for name, each in names.items() if name in files or SOURCE in each]
    sums += map(checksum.of_file, _libraries([value for each in own for value in each.values()]))
    return function, {"imports": checksum.of_bytes(" ".join(sums).encode())} if sums else {}


def _libraries(values: list[Any]) -> list[Path]:
    """The files of the ctypes libraries among `values` or behind their functions."""
    if not (ctypes := sys.modules.get("ctypes")):
        return []
    functions = [each for each in values if isinstance(each, ctypes._CFuncPtr)]
    values += [owner for each in functions for owner in (each._objects or {}).values()]
    paths = {Path(each._name or "") for each in values if isinstance(each, ctypes.CDLL)}
    return sorted(filter(Path.is_file, paths))


def _new_game_hook(function: object) -> Callable[[int], object] | None:
    inner = unwrapped(function)
    hook: Any = getattr(getattr(inner, "__self__", inner), "new_game", None)
    if not callable(hook):
        return None
    wants_seed = bool(_parameter(hook, "seed"))
    if mismatch := _mismatch(hook, **({"seed": 0} if wants_seed else {})):
        raise Fault("crash", f"has a new_game that takes more than a seed: {mismatch}")
    return (lambda seed: hook(seed=seed)) if wants_seed else lambda seed: hook()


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
