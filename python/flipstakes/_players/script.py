"""Where a Python player comes from, in a form that can be sent to any process."""

import ast
import importlib
import inspect
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from flipstakes._players import checksum
from flipstakes._players.loaded import SOURCE, LoadedCallable
from flipstakes._players.program import named_files
from flipstakes._players.spec import PlayerSpec
from flipstakes._support.functions import unwrapped

OPTIONS = ("py", "arg.NAME", "env.NAME", "version")

_CONSTANTS = {"true": True, "false": False, "none": None}


class _Origin(NamedTuple):
    load: Callable[[], object]
    identity: dict[str, Any]
    text: bytes = b""
    """Its code, as far as that is known without running any."""
    folder: Path | None = None


@dataclass(frozen=True)
class Script:
    load: Callable[[], object]
    identity: dict[str, Any]
    in_process: bool
    arguments: dict[str, object]
    environment: dict[str, str]
    folder: Path | None
    files: list[Path]
    """Those that its arguments and its environment name, unless `version=` stands for them."""
    preloads: tuple[str, ...]
    """The modules that its process may import before it is loaded."""

    @classmethod
    def of(cls, spec: PlayerSpec, in_process: bool, game: str) -> "Script":
        """From a spec that has a function or `py=`. Reads a script, but does not run it."""
        texts, environment = spec.group("arg"), spec.group("env")
        if environment and in_process:
            raise ValueError("env. options need a process of the player's own")
        load, identity, text, folder = _origin(spec, in_process)
        arguments = {name: _value(text) for name, text in texts.items()}
        version = spec.options.get("version")
        words = [
            f"{name}={word}"
            for name, value in (*arguments.items(), *environment.items())
            for word in _words(value)
        ]
        files = [] if version else named_files(words)
        named = {"arg": texts, "env": environment, "version": version}
        named["files"] = " ".join(map(checksum.of_file, files))
        identity |= {key: each for key, each in named.items() if each}
        preloads = [__name__, f"flipstakes.{game}"] + ["cloudpickle"] * bool(spec.function)
        # NumPy reads the environment as it loads, so code that may set that must come first.
        if b"numpy" in text and b"environ" not in text:
            preloads.append("numpy.random")
        return cls(
            load, identity, in_process, arguments, environment, folder, files, tuple(preloads)
        )

    def loader(self) -> Callable[[], LoadedCallable]:
        return partial(LoadedCallable, self.load, self.arguments, self.folder, not self.in_process)


def _origin(spec: PlayerSpec, in_process: bool) -> _Origin:
    if (function := spec.function) is not None:
        identity = {"checksum": checksum.of_callable(function)}
        if in_process:
            return _Origin(lambda: function, identity)
        pickled = _pickled(function)
        return _Origin(partial(pickle.loads, pickled), identity, pickled + _module_text(function))
    place, _, name = spec.options["py"].rpartition(":")
    if not place or not all(part.isidentifier() for part in name.split(".")):
        raise ValueError("py= takes FILE.py:FUNCTION or MODULE:FUNCTION")
    if place.endswith((".so", ".dll", ".dylib")):
        raise ValueError(f"{place} is a library; load it by ctypes in a Python file, and name that")
    if all(part.isidentifier() for part in place.split(".")) and not place.endswith(".py"):
        return _Origin(partial(_from_module, place, name), {"function": name})
    path = Path(place).expanduser().absolute()
    try:
        source = path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read {place}: {error.strerror}") from None
    # The text travels with the match, so that an edit cannot change a player midway.
    identity = {"function": name, "checksum": checksum.of_bytes(source)}
    return _Origin(partial(_from_source, source, str(path), name), identity, source, path.parent)


def _module_text(function: object) -> bytes:
    """The source of a module that the player's process will import. `__main__` is never that."""
    name = _module_name(function)
    with suppress(OSError, TypeError, KeyError):
        return b"" if name == "__main__" else Path(inspect.getfile(sys.modules[name])).read_bytes()
    return b""


def _module_name(function: object) -> str:
    return getattr(unwrapped(function), "__module__", None) or "__main__"


def _words(value: object) -> list[str]:
    """The texts in an argument, any of which may name a file."""
    if isinstance(value, dict | list | tuple | set):
        items = value.values() if isinstance(value, dict) else value
        return [word for item in items for word in _words(item)]
    return [value] if isinstance(value, str) else []


def _value(text: str) -> object:
    """A Python literal, such as a number or a list, where the text is one; otherwise the text."""
    try:
        return _CONSTANTS[text.lower()] if text.lower() in _CONSTANTS else ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return text


def _from_module(module: str, name: str) -> object:
    if "" not in sys.path:
        sys.path.append("")
    return reduce(getattr, name.split("."), importlib.import_module(module))


def _from_source(source: bytes, file: str, name: str) -> object:
    path = Path(file)
    # It needs a name in sys.modules, for dataclasses and pickle, but must not displace a module.
    module = ModuleType(f"{path.stem}_{checksum.of_bytes(source)[:6]}")
    vars(module).update({"__file__": file, SOURCE: source})
    sys.modules[module.__name__] = module
    exec(compile(source, file, "exec"), vars(module))
    if not hasattr(module, name.partition(".")[0]):
        raise AttributeError(f"{path.name} defines no {name!r}")
    return reduce(getattr, name.split("."), module)


def _pickled(function: object) -> bytes:
    import cloudpickle

    # cloudpickle sends only the name of a function from a module, which fails where the module
    # was loaded by path, as test runners and plug-in systems do.
    name = _module_name(function)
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
