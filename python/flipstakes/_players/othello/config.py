"""Checks the description of an Othello player, and says how any worker makes that player."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from flipstakes import othello
from flipstakes._players.callables import CallablePlayer
from flipstakes._players.clock import TimeControl, Timing
from flipstakes._players.othello.batched import Batched
from flipstakes._players.othello.book import BookPlayer
from flipstakes._players.othello.builtin import EnginePlayer, GreedyPlayer, RandomPlayer
from flipstakes._players.othello.evaluation import given_evaluation, searching_script
from flipstakes._players.othello.position import OthelloPosition
from flipstakes._players.othello.program import ProgramPlayer
from flipstakes._players.player import Player, PlayerConfig
from flipstakes._players.program import Program
from flipstakes._players.script import OPTIONS as SCRIPT_OPTIONS
from flipstakes._players.script import Script
from flipstakes._players.spec import PROTOCOLS, PlayerSpec
from flipstakes._support.files import error_context
from flipstakes._support.text import shorten
from flipstakes.othello._internal import (
    DEFAULT_DEPTH,
    FIRST_MOVE_SECONDS,
    HASH_MB,
    HIGHEST_LEVEL,
    MAX_HASH_MB,
    BaseEngine,
    CodinGameClient,
    GtpClient,
    NBoardClient,
    book_path,
)

_Make: TypeAlias = Callable[[], Player[OthelloPosition]]

SHALLOW_LEVEL = 6.5
"""Up to this level, a search cannot fill even the smallest table."""
_LIMITS = ("depth", "nodes", "time", "level", "tc")
_ENGINE_OPTIONS = (*_LIMITS, "threads", "hash", "weights", "evaluation", "selective", "book")
_PROGRAM_OPTIONS = ("dir", "restart", "version", "time", "tc", "book", "init", "env.NAME")
_MAX_DEPTH = 64
_MOST_MEGABYTES, _MOST_OPEN_BOOKS = 1024, 64  # for the copies that face a batched player


def configure(
    spec: PlayerSpec, timing: Timing, in_process: bool, sets_boards: bool
) -> PlayerConfig[OthelloPosition]:
    """`sets_boards` says whether some opening is a board, and not moves from the start."""
    with error_context(f"player {shorten(spec.name)!r}"):
        if "tc" in spec.options:
            timing = replace(timing, control=TimeControl.parse(spec.options["tc"]))
        timing = replace(timing, per_move=spec.seconds("time"))
        if spec.is_object and not timing.control:
            spec = replace(spec, options=_with_a_limit(spec.options))
        batched = spec.function if isinstance(spec.function, Batched) else None
        if batched and timing.control:
            raise ValueError("a batched player has no clock; give its opponents a tc= of their own")
        make: _Make
        match kind := _kind(spec):
            case "random" | "greedy":
                spec.allow(kind, ("book",))
                make = RandomPlayer if kind == "random" else GreedyPlayer
            case "py":
                spec.allow("a Python player", (*SCRIPT_OPTIONS, "time", "tc", "book"))
                make = partial(
                    CallablePlayer, Script.of(spec, in_process, "othello"), timing.timeout
                )
            case "gtp":
                make = _gtp(spec, timing, sets_boards)
            case "nboard":
                make = _nboard(spec, timing)
            case "codingame":
                spec.allow(
                    "a CodinGame program",
                    (kind, "dir", "version", "time", "tc", "book", "env.NAME"),
                )
                timing = replace(timing, first_move=FIRST_MOVE_SECONDS)
                connect = partial(CodinGameClient, timeout=timing.timeout)
                make = partial(ProgramPlayer, Program.of(spec, kind), connect, timing, True)
            case _:
                make = _engine(spec, timing, in_process)
        if "book" in spec.options:
            book = book_path(spec.options["book"]).expanduser()
            make = partial(BookPlayer, book, "level" in spec.options, make)
    settings = {"kind": kind, "tc": timing.control and str(timing.control), "time": timing.per_move}
    is_timed = timing.control is not None or timing.per_move is not None
    config = PlayerConfig(
        spec.name, make, timing, settings, is_timed * (spec.integer("threads") or 1)
    )
    if batched:
        return replace(config, copies=batched.size, batch_size=batched.size)
    if kind in ("random", "greedy", "engine") and not spec.runs_code:
        megabytes = _table_megabytes(spec) if kind == "engine" else 1
        most = _MOST_OPEN_BOOKS if "book" in spec.options else _MOST_MEGABYTES
        return replace(config, copies=max(1, min(_MOST_MEGABYTES // max(1, megabytes), most)))
    return config


def describe(player: str | BaseEngine) -> str:
    """A player in words, as a saved game keeps it."""
    if isinstance(player, str):
        return player
    options = _with_a_limit(player._player_options())
    return " ".join(f"{key}={shlex.quote(value)}" for key, value in options.items())


def _with_a_limit(options: dict[str, str]) -> dict[str, str]:
    """An engine object with no clock and no level searches as `search` does with no limit."""
    return (
        options if options.keys() & {"level", "gtp"} else {"depth": str(DEFAULT_DEPTH), **options}
    )


def _kind(spec: PlayerSpec) -> str:
    if spec.builtin not in (None, "random", "greedy", "engine"):
        raise ValueError(
            "a player is random, greedy, engine, FILE.py, or key=value words such as depth=6, "
            "gtp=COMMAND, nboard=COMMAND, codingame=COMMAND or py=FILE.py:FUNCTION"
        )
    if spec.function is not None:
        return "py"
    keys = [key for key in ("py", *PROTOCOLS) if key in spec.options]
    return spec.builtin or (keys[0] if keys else "engine")


def _engine(spec: PlayerSpec, timing: Timing, in_process: bool) -> _Make:
    spec.allow("the engine", _ENGINE_OPTIONS)
    if not spec.options.keys() & _LIMITS and not spec.is_object:
        if not spec.builtin and "evaluation" not in spec.options:
            raise ValueError(
                "it has neither an engine nor a limit; put all the words of one player "
                'inside one pair of quotes, as in "depth=6 threads=2"'
            )
        if not timing.control:
            raise ValueError("it needs a clock (tc) or a limit such as depth=6")
    weights = spec.options.get("weights")
    options = _given(
        threads=spec.integer("threads"),
        hash_mb=spec.integer("hash"),
        level=level_of(spec),
        weights=weights and Path(weights).expanduser(),
    )
    limits = _given(
        depth=spec.integer("depth", 1, _MAX_DEPTH),
        nodes=spec.integer("nodes", 1, 10**15),
        time=timing.per_move,
        selective=spec.flag("selective"),
    )
    evaluation = spec.evaluation
    if spec.runs_code and (evaluation is None or not isinstance(evaluation, othello.Evaluation)):
        options["hash_mb"] = _table_megabytes(spec)
        script = searching_script(spec, in_process, options, limits)
        return partial(CallablePlayer, script, timing.timeout)
    if "evaluation" in spec.options:  # It travels with the match, so a new fit cannot change it.
        named = spec.options["evaluation"]
        options["evaluation"] = evaluation or othello.Evaluation.load(given_evaluation(named))
    return partial(EnginePlayer, options, limits, _table_megabytes(spec))


def _table_megabytes(spec: PlayerSpec) -> int:
    """A shallow search cannot fill even a small table, and a large one is slow to set up."""
    if given := spec.integer("hash", 1, MAX_HASH_MB):
        return given
    depth, level = spec.integer("depth", 1, _MAX_DEPTH), level_of(spec)
    return 1 if (depth or _MAX_DEPTH) <= 4 or (level or HIGHEST_LEVEL) <= SHALLOW_LEVEL else HASH_MB


def level_of(spec: PlayerSpec) -> float | None:
    return spec.number("level", 1, HIGHEST_LEVEL)


def _gtp(spec: PlayerSpec, timing: Timing, sets_boards: bool) -> _Make:
    if spec.options.keys() & {"depth", "nodes", "level"}:
        raise ValueError(
            "GTP cannot set a depth, nodes or a level; use the program's own arguments"
        )
    spec.allow("a GTP program", ("gtp", *_PROGRAM_OPTIONS))
    connect = partial(GtpClient, timeout=timing.timeout, sets_boards=sets_boards)
    restart = bool(spec.flag("restart"))
    return partial(ProgramPlayer, Program.of(spec, "gtp"), connect, timing, restart)


def _nboard(spec: PlayerSpec, timing: Timing) -> _Make:
    spec.allow("an NBoard program", ("nboard", "depth", *_PROGRAM_OPTIONS))
    depth = spec.integer("depth", 1, NBoardClient.MAX_DEPTH)
    if depth is None and timing.control is None and timing.per_move is None:
        raise ValueError("an NBoard program needs depth=, time= or a clock (tc)")
    restart = spec.flag("restart") is not False  # the protocol has no way to empty a table
    connect = partial(NBoardClient, timeout=timing.timeout, depth=depth)
    depth = depth or NBoardClient.MAX_DEPTH
    return partial(ProgramPlayer, Program.of(spec, "nboard"), connect, timing, restart, depth=depth)


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
