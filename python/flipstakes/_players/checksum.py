"""Checksums that tell whether a player is still the one that began a match."""

import copyreg
import hashlib
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

from flipstakes._players.sources import is_users
from flipstakes._support.functions import numba_source, unwrapped

_LARGE_FILE = 1 << 18


def of_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def of_file(path: Path) -> str:
    status = path.stat()
    # On Windows no time tells of a rewrite within one tick of the clock, so only a file that is
    # too large to read often is known by its times.
    if status.st_size < _LARGE_FILE:
        return of_bytes(path.read_bytes())
    return _of_file(path, (status.st_mtime_ns, status.st_ctime_ns, status.st_ino, status.st_size))


@lru_cache(maxsize=1024)
def _of_file(path: Path, _version: object) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def of_callable(function: object) -> str:
    """Covers its code, and the values and the user's own functions that it refers to.

    A plain pickle would not do: it holds file names, line numbers and sets in a changing order.
    """
    digest = hashlib.sha256()
    home = getattr(unwrapped(function), "__module__", None)
    seen: dict[int, tuple[int, object]] = {}  # It keeps each value alive, so no id is used twice.

    def add(value: object) -> None:
        if type(value) in (type(None), bool, int, float, complex, str):
            digest.update(ascii(value).encode())
        elif type(value) is bytes:
            digest.update(b"b%d:" % len(value))
            digest.update(value)
        elif id(value) in seen:
            digest.update(b"@%d" % seen[id(value)][0])
        else:
            if not isinstance(value, tuple | frozenset):  # whether equal ones are shared is chance
                seen[id(value)] = len(seen), value
            digest.update(f"{type(value).__name__}(".encode())
            for part in _parts(value, home):
                add(part)
        digest.update(b")")

    with suppress(Exception):  # in a value that is too deep to follow, what came before counts
        add(function)
    return digest.hexdigest()[:16]


def _parts(value: object, home: str | None) -> list[object]:
    """What a value is made of, leaving out whatever differs from one run to the next."""
    if isinstance(value, random.Random) or type(value).__module__.startswith("numpy.random"):
        return []
    if source := numba_source(value):
        return [source]  # Its pickle holds a new id in each run.
    match value:
        case ModuleType():
            return [value.__name__]
        case set() | frozenset():
            return [*sorted(map(repr, value))]
        case list() | tuple() if type(value) in (list, tuple):
            return [*value]
        case dict() if type(value) is dict:
            return [*value.items()]
        case CodeType():
            return [value.co_code, value.co_names, value.co_consts]
        case staticmethod() | classmethod():
            return [value.__func__]
        case property():
            return [value.fget]
        case FunctionType() | type() if value.__module__ != home and not _is_users(
            sys.modules.get(value.__module__)
        ):
            return [value.__qualname__]
        case FunctionType():
            return _function_parts(value)
        case type():
            return _class_parts(value)
    return _state(value)


def _state(value: object) -> list[object]:
    """What `copy` and `pickle` would keep of an object: nothing, for a lock or an open file."""
    reducer = copyreg.dispatch_table.get(type(value))
    try:
        reduced = reducer(value) if reducer else value.__reduce_ex__(3)
    except Exception:
        return []
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _class_parts(kind: type) -> list[object]:
    members = vars(kind).items()
    kept = [item for item in members if isinstance(item[1], FunctionType) or item[0][0] != "_"]
    return [kind.__bases__, kept]


def _function_parts(function: FunctionType) -> list[object]:
    scope, names = function.__globals__, _names(function.__code__)
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    used = [scope[name] for name in names if name in scope]
    modules = [vars(each) for each in (*enclosed, *used) if _is_users(each)]
    return [
        function.__code__,
        function.__defaults__,
        function.__kwdefaults__,
        enclosed,
        used,
        [module[name] for module in modules for name in names if name in module],
    ]


def _is_users(module: object) -> bool:
    return isinstance(module, ModuleType) and is_users(vars(module).get("__file__"))


def _names(code: CodeType) -> list[str]:
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each)]
    return [*code.co_names, *inner]
