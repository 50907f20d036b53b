"""Reads the description of a player: a built-in name, `key=value` words, or a callable."""

import difflib
import os
import re
import shlex
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import PurePath
from typing import Any, Protocol, TypeAlias, runtime_checkable

from flipstakes._core import MAX_SECONDS
from flipstakes._matchfile import MAX_PLAYERS
from flipstakes._support.arguments import real_number, whole_number, wrong_type
from flipstakes._support.files import error_context
from flipstakes._support.text import shorten


@runtime_checkable
class Described(Protocol):
    """An engine object. A match plays with copies that have its settings."""

    def _player_options(self) -> dict[str, str]: ...


Description: TypeAlias = str | Described | Callable[[Any], object]
Players: TypeAlias = Iterable[Description] | Mapping[str, Description]

NAMES_CODE = r".+:[^\W\d]\w*(?:\.\w+)*(?<!\.npz)"
"""Matches `FILE.py:NAME` and `MODULE:NAME`."""

PROTOCOLS = ("gtp", "nboard", "codingame")
"""The options that name a program."""

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class PlayerSpec:
    name: str
    builtin: str | None = None
    """The one word that has no `=`."""
    options: dict[str, str] = field(default_factory=dict)
    function: Callable[[Any], object] | None = None
    is_object: bool = False
    """Whether it came as an engine object, which has a depth of its own if it gets no limit."""
    init: tuple[str, ...] = ()
    """The values of `init=`, the one option that may repeat."""
    evaluation: Any = None
    """An engine object's own, which its option `evaluation=` can only name."""
    script: str | None = None
    """The bare file that it is named after."""

    @property
    def runs_code(self) -> bool:
        """Whether it starts a program or runs a script, which only the user may ask for."""
        evaluation = re.fullmatch(NAMES_CODE, self.options.get("evaluation", ""))
        return bool(evaluation or self.options.keys() & {"py", *PROTOCOLS})

    def allow(self, kind: str, keys: Collection[str]) -> None:
        """Refuses any other option."""
        given = {re.sub(r"\..+", ".NAME", key) for key in self.options}
        for key in sorted(given.union(["init"] if self.init else []).difference(keys)):
            known = ", ".join(f"{each}=" for each in [*keys, "name"])
            close = difflib.get_close_matches(key, keys, 1, 0.8 if "." in key else 0.6)
            hint = f"did you mean {close[0]}=?" if close else f"it takes {known}"
            raise ValueError(f"{kind} has no option {shorten(key)}=; {hint}")

    def group(self, prefix: str) -> dict[str, str]:
        """The options such as `env.NAME=VALUE`, by name."""
        parts = ((*key.partition("."), value) for key, value in self.options.items())
        return {name: value for start, _, name, value in parts if start == prefix}

    def integer(self, key: str, low: int = 0, high: int = 2**63) -> int | None:
        """The range may be left out where the engine or the bot checks it."""
        if key not in self.options:
            return None
        try:
            value = int(self.options[key])
        except ValueError:
            raise self._not(key, "a whole number") from None
        return whole_number(key, value, low, high)

    def number(self, key: str, low: float, high: float) -> float | None:
        if key not in self.options:
            return None
        try:
            value = float(self.options[key])
        except ValueError:
            raise self._not(key, "a number") from None
        return real_number(key, int(value) if value.is_integer() else value, low, high)

    def seconds(self, key: str) -> float | None:
        return self.number(key, 0.001, MAX_SECONDS)

    def flag(self, key: str) -> bool | None:
        if key in self.options and self.options[key].lower() not in _TRUTH:
            raise self._not(key, "true or false")
        return _TRUTH.get(self.options.get(key, "").lower())

    def _not(self, key: str, wanted: str) -> ValueError:
        return ValueError(f"{key} must be {wanted}, not {shorten(self.options[key])!r}")


def parse_players(players: Players) -> list[PlayerSpec]:
    """Reads a match's players, and numbers those that share a name."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise wrong_type("players", "a list or a mapping of players", players)
    if isinstance(players, Mapping):
        specs = [replace(parse_player(each), name=str(name)) for name, each in players.items()]
    else:
        specs = [parse_player(player) for player in islice(players, MAX_PLAYERS + 1)]
    if not 2 <= len(specs) <= MAX_PLAYERS:
        found = len(specs) if len(specs) < 2 else "more"
        raise ValueError(f"a match needs from 2 to {MAX_PLAYERS} players, not {found}")
    stems = Counter(spec.name for spec in specs)
    specs = [
        replace(spec, name=spec.script) if spec.script and stems[spec.name] > 1 else spec
        for spec in specs
    ]
    taken: set[str] = set()
    copies: Counter[str] = Counter()
    for index, spec in enumerate(specs):
        name = spec.name
        while name in taken:
            copies[spec.name] += 1
            name = f"{spec.name} #{copies[spec.name] + 1}"
        taken.add(name)
        specs[index] = replace(spec, name=name)
    return specs


def parse_player(player: Description) -> PlayerSpec:
    if isinstance(player, Described):
        name = getattr(player, "name", "") or repr(player)
        options, own = player._player_options(), getattr(player, "_evaluation", None)
        return PlayerSpec(
            shorten(name), options=options, is_object=True, evaluation=own and own.portable
        )
    if callable(player):
        return PlayerSpec(getattr(player, "__name__", type(player).__name__), function=player)
    if not isinstance(player, str):
        raise TypeError(
            f"a player must be a string, an engine or a callable, not {type(player).__name__}"
        )
    builtin = script = None
    options = {}
    init: list[str] = []
    with error_context(f"player {shorten(player)!r}"):
        # A shell's wildcard gives a file's name whole, whatever spaces or quotes it holds.
        is_file = player.lower().endswith(".py") and os.path.isfile(player)  # noqa: PTH113 (Path raises for a long name)
        for word in [player] if is_file else split_words(player):
            key, equals, value = word.partition("=")
            prefix, dot, name = key.partition(".")
            key = prefix.lower() + dot + name  # The case of a variable's name matters.
            # A bare word after a command is more of that command, with its quotes forgotten.
            follows_command = init or options.keys() & PROTOCOLS
            if is_file or (not equals and word.lower().endswith(".py") and not options):
                script, options["py"] = word, f"{word}:choose"
            elif (
                not equals and builtin is None and not word.startswith("-") and not follows_command
            ):
                builtin = word.lower()
            elif not equals:
                raise ValueError(
                    f"{shorten(word)!r} is not key=value; quote a value that has spaces, "
                    "as in \"gtp='gtp-rhino -l 3'\""
                )
            elif key == "init":
                if not value.strip() or not value.isprintable() or value.lstrip()[0] == "#":
                    raise ValueError("each init= needs one command, on one line")
                init.append(value)
            elif key in options or not (value or dot):
                raise ValueError(f"{shorten(key)}= needs exactly one value")
            else:
                options[key] = value
    script = script if len(options) == 1 else None
    name = options.pop("name", PurePath(script).stem if script else " ".join(player.split()))
    return PlayerSpec(name, builtin, options, init=tuple(init), script=script)


def split_words(text: str) -> list[str]:
    """Splits at spaces outside quotes. Nothing is expanded, and no shell ever sees the words."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split = True
    words.commenters = ""
    if os.name == "nt":
        words.escape = ""  # there, a backslash is part of a path
    try:
        return list(words)
    except ValueError:
        raise ValueError("a quote or a backslash is left open") from None
