"""The modules that a player's script imports from its own folder."""

import pkgutil
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from flipstakes._players.sources import FreshSource


class ScriptModules:
    """Inside a `with` block they are loaded and importable, and outside it they are not.

    Two scripts in one process can then each have a `helper.py` of their own.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._own: dict[str, ModuleType] = {}
        self._hidden: dict[str, ModuleType] = {}
        self._count = 0
        self._shared = self._loaded().keys()  # The program that runs the match has these too.
        offered = {found.name for found in pkgutil.iter_modules([str(folder)])}
        offered -= {"flipstakes", "__main__", *sys.stdlib_module_names}
        self._namesakes = [
            name
            for name in sys.modules.copy()
            if name.partition(".")[0] in offered and name not in self._shared
        ]

    def __enter__(self) -> None:
        replaced = [name for name in (*self._namesakes, *self._own) if name in sys.modules]
        self._hidden = {name: sys.modules.pop(name) for name in dict.fromkeys(replaced)}
        sys.modules.update(self._own)
        sys.path.insert(0, str(self._folder))  # as when it is run as a script
        sys.meta_path.insert(sys.meta_path.index(PathFinder), FreshSource)
        self._count = len(sys.modules)

    def __exit__(self, *_: object) -> None:
        if len(sys.modules) != self._count:
            loaded = self._loaded()
            self._own = {name: loaded[name] for name in loaded.keys() - self._shared}
        for name in self._own:
            sys.modules.pop(name, None)
        sys.modules.update(self._hidden)
        sys.meta_path.remove(FreshSource)
        if str(self._folder) in sys.path:
            sys.path.remove(str(self._folder))

    def _loaded(self) -> dict[str, ModuleType]:
        modules, folder = sys.modules.copy(), str(self._folder)
        tops = set()
        for name, module in modules.items():
            if "." not in name and name != "flipstakes":
                names = getattr(module, "__dict__", {})
                places = map(str, names.get("__path__") or [names.get("__file__")])
                if any(at.startswith(folder) and Path(at).parent == self._folder for at in places):
                    tops.add(name)
        return {name: each for name, each in modules.items() if name.partition(".")[0] in tops}
