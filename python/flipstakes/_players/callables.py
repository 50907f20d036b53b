"""A Python callable as a player of any game: it takes a position and returns its choice."""

import importlib
import pickle
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from flipstakes._core import StopToken
from flipstakes._players import checksum
from flipstakes._players.clock import Clock
from flipstakes._players.faults import Fault
from flipstakes._players.player import Player, Position
from flipstakes._players.spec import PlayerSpec
from flipstakes._support.process import ChildError
from flipstakes._support.remote import RemoteObject
from flipstakes._support.seeds import derive_seed
from flipstakes._support.text import shorten

_MIN_SECONDS_TO_LOAD = 60


@dataclass(frozen=True)
class Script:
    """How any process gets the callable."""

    load: Callable[[], object]
    identity: dict[str, Any]
    in_process: bool

    @classmethod
    def of(cls, spec: PlayerSpec, in_process: bool) -> "Script":
        """From a spec that has a function or `py=`. Reads a script, but does not run it."""
        if (function := spec.function) is not None:
            load = (lambda: function) if in_process else partial(pickle.loads, _pickled(function))
            return cls(load, {"checksum": checksum.of_callable(function)}, in_process)
        place, _, name = spec.options["py"].rpartition(":")
        if not place or not all(part.isidentifier() for part in name.split(".")):
            raise ValueError("py= takes FILE.py:FUNCTION or MODULE:FUNCTION")
        identity = {"function": name}
        if all(part.isidentifier() for part in place.split(".")) and not place.endswith(".py"):
            return cls(partial(_from_module, place, name), identity, in_process)
        path = Path(place).expanduser().absolute()
        try:
            source = path.read_bytes()
        except OSError as error:
            raise ValueError(f"cannot read {place}: {error.strerror}") from None
        # The text travels with the match, so that an edit cannot change a player midway.
        identity["checksum"] = checksum.of_bytes(source)
        return cls(partial(_from_source, source, str(path), name), identity, in_process)


class CallablePlayer(Player[Position[object]]):
    """Runs a `Script` in a process of its own, or in ours, where nothing can end a hang."""

    def __init__(self, script: Script, timeout: float) -> None:
        self._script = script
        self._timeout = timeout
        self._runner: RemoteObject | _Loaded | None = None
        self._seeds = _dice_seeds(0)

    def identify(self) -> dict[str, Any]:
        found = self._call("identify", timeout=max(self._timeout, _MIN_SECONDS_TO_LOAD))
        return {**found, **self._script.identity}

    def new_game(self, position: Position[object], seed: int, clock: Clock) -> None:
        self._seeds = _dice_seeds(seed)
        if self._runner is None:
            self.identify()
        if not self._script.in_process:  # the caller's generators are not ours to seed
            self._call("seed", seed, timeout=self._timeout)

    def choose(self, position: Position[object], clock: Clock, stop: StopToken) -> object:
        return self._call("ask", position.for_callable(self._seeds), timeout=clock.patience)

    def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            runner.close()

    def _call(self, method: str, *arguments: object, timeout: float) -> Any:
        if self._runner is None:
            make = partial(_Loaded, self._script.load)
            self._runner = make() if self._script.in_process else RemoteObject(make)
        if isinstance(self._runner, _Loaded):
            return getattr(self._runner, method)(*arguments)
        try:
            return self._runner.call(method, *arguments, timeout=timeout)
        except (Fault, ChildError):
            raise
        except Exception as error:  # its own errors arrive as faults, so this is from pickle
            raise Fault("illegal", f"returned an unreadable value: {error}") from None


class _Loaded:
    """The callable, in the process that runs it."""

    def __init__(self, load: Callable[[], object]) -> None:
        function = _guarded(load)
        if not callable(function):
            raise Fault("crash", f"is of type {type(function).__name__}, which cannot be called")
        self._function = function

    def identify(self) -> dict[str, str]:
        module = sys.modules.get(getattr(self._function, "__module__", ""))
        file = getattr(module, "__file__", None)
        return {"checksum": checksum.of_file(Path(file))} if file and Path(file).is_file() else {}

    def seed(self, seed: int) -> None:
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed % 2**32)

    def ask(self, position: object) -> object:
        return _guarded(self._function, position)

    def close(self) -> None:
        pass


def _dice_seeds(seed: int) -> Iterator[int]:
    while True:
        yield (seed := derive_seed(seed, "dice"))


def _guarded(function: Callable[..., object], *arguments: object) -> object:
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [f for f in frames if f.filename != __file__ and "<frozen" not in f.filename]
        place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
        message = shorten(f"{type(error).__name__}: {error}", 400)
        raise Fault("crash", f"raised {message}{place}") from None


def _from_module(module: str, name: str) -> object:
    if "" not in sys.path:
        sys.path.append("")
    return reduce(getattr, name.split("."), importlib.import_module(module))


def _from_source(source: bytes, file: str, name: str) -> object:
    path = Path(file)
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))  # as when it is run as a script
    # It needs a name in sys.modules, for dataclasses and pickle, but must not displace a module.
    module = ModuleType(f"{path.stem}_{checksum.of_bytes(source)[:6]}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    exec(compile(source, file, "exec"), vars(module))
    if not hasattr(module, name.partition(".")[0]):
        raise AttributeError(f"{path.name} defines no {name!r}")
    return reduce(getattr, name.split("."), module)


def _pickled(function: object) -> bytes:
    import cloudpickle

    # cloudpickle sends only the name of a function from a module, which fails where the module
    # was loaded by path, as test runners and plug-in systems do.
    name = getattr(getattr(function, "func", function), "__module__", None) or "__main__"
    module = sys.modules.get(name)
    by_value = (
        name != "__main__"
        and hasattr(module, "__file__")
        and not PathFinder.find_spec(name.partition(".")[0])
        and name not in cloudpickle.list_registry_pickle_by_value()
    )
    if by_value:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(function))
    except Exception as error:
        raise ValueError(
            f"it cannot be sent to another process ({error}); in_process=True keeps it in this one"
        ) from None
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)
