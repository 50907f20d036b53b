"""A user's own modules: which they are, and loading them from their text as it is now."""

import ast
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder, SourceFileLoader
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType
from typing import Any


def is_users(file: object) -> bool:
    """Whether a module's file is neither ours, nor Python's, nor an installed package's."""
    return isinstance(file, str) and not file.startswith(_installed_folders())


@cache
def _installed_folders() -> tuple[str, ...]:
    folders = [*site.getsitepackages(), site.getusersitepackages(), str(Path(__file__).parents[1])]
    folders += map(sysconfig.get_path, ("stdlib", "platstdlib"))
    # On Windows the list has the environment's own folder, in which a user may keep scripts.
    return tuple(str(Path(each, "_"))[:-1] for each in folders if each != sys.prefix)


class _SourceOnly(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class FreshSource(PathFinder):
    """On `sys.meta_path`, it passes over the cached bytecode of a user's modules.

    Python trusts that cache for a file that was rewritten at the same size within one second.
    """

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> Any:
        spec = super().find_spec(fullname, path, target)
        if spec and type(spec.loader) is SourceFileLoader and is_users(spec.origin):
            spec.loader = _SourceOnly(fullname, str(spec.origin))
        return spec


def with_their_imports(modules: dict[str, str], sources: Iterable[bytes] = ()) -> dict[str, str]:
    """The files of these modules by name, and of the user's that they or `sources` can import.

    An import inside a function has not run when a match begins, so the text is asked.
    """
    found = dict(modules)
    waiting = [(source, "") for source in sources] + [_text(*each) for each in found.items()]
    while waiting:
        for imported in _imported_names(*waiting.pop()):
            for name, file in _files_along(imported):
                if name not in found:
                    found[name] = file
                    waiting.append(_text(name, file))
    return found


def _text(name: str, file: str) -> tuple[bytes, str]:
    """A module's source, and the package that its relative imports start from."""
    path = Path(file)
    source = path.read_bytes() if path.suffix == ".py" else b""
    return source, name if path.stem == "__init__" else name.rpartition(".")[0]


def _imported_names(source: bytes, package: str) -> Iterator[str]:
    with suppress(SyntaxError, ValueError):  # The import itself reports these, if it ever runs.
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                with suppress(ImportError):
                    base = resolve_name("." * node.level + (node.module or ""), package)
                    yield from (f"{base}.{alias.name}" for alias in node.names)


def _files_along(dotted: str) -> Iterator[tuple[str, str]]:
    """The user's modules that importing a name would run. Nothing is imported."""
    parts, folders = dotted.split("."), None
    if parts[0] in sys.builtin_module_names:
        return
    for count, part in enumerate(parts, 1):
        if not (spec := PathFinder.find_spec(part, folders)):
            return
        if spec.origin:
            if not is_users(spec.origin):
                return
            yield ".".join(parts[:count]), spec.origin
        folders = list(spec.submodule_search_locations or ())
