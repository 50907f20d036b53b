"""Checksums that tell whether a player is still the one that began a match."""

import hashlib
import pickle
import random
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, SimpleNamespace


def of_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def of_file(path: Path) -> str:
    status = path.stat()
    return _of_file(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=64)
def _of_file(path: Path, _modified: int, _size: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def of_callable(function: object) -> str:
    """Covers its code, and the values and the functions of its own module that it refers to.

    A plain pickle would not do: it holds file names, line numbers and sets in a changing order.
    """
    digest = hashlib.sha256()
    home = getattr(getattr(function, "func", function), "__module__", None)
    with suppress(Exception):  # past a value that cannot be pickled, only what came before counts
        _StablePickler(SimpleNamespace(write=digest.update), home).dump(function)
    return digest.hexdigest()[:16]


class _StablePickler(pickle._Pickler):
    """The Python version of the pickler, as it writes each part as soon as it has it."""

    def __init__(self, sink: SimpleNamespace, home: str | None) -> None:
        super().__init__(sink, protocol=3)
        self._home = home
        self._visited: set[int] = set()

    def memoize(self, value: object) -> None:
        if not isinstance(value, str | bytes | tuple):  # whether equal ones are shared is chance
            super().memoize(value)  # type: ignore[misc]

    def persistent_id(self, value: object) -> object:
        if isinstance(value, random.Random) or type(value).__module__.startswith("numpy.random"):
            return [type(value).__name__]  # a generator's state differs in every session
        match value:
            case ModuleType():
                return [value.__name__]
            case set() | frozenset():
                return sorted(map(repr, value))
            case CodeType():
                return [value.co_code, value.co_names, value.co_consts]
            case staticmethod() | classmethod():
                return [value.__func__]
            case property():
                return [value.fget]
            case FunctionType() | type():
                if value.__module__ != self._home or id(value) in self._visited:
                    return [value.__qualname__]
                self._visited.add(id(value))
                return _class_parts(value) if isinstance(value, type) else _function_parts(value)
        return None


def _class_parts(kind: type) -> list[object]:
    members = vars(kind).items()
    kept = [item for item in members if isinstance(item[1], FunctionType) or item[0][0] != "_"]
    return [kind.__bases__, kept]


def _function_parts(function: FunctionType) -> list[object]:
    scope = function.__globals__
    return [
        function.__code__,
        function.__defaults__,
        function.__kwdefaults__,
        [cell.cell_contents for cell in function.__closure__ or ()],
        [scope[name] for name in _names(function.__code__) if name in scope],
    ]


def _names(code: CodeType) -> list[str]:
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each)]
    return [*code.co_names, *inner]
