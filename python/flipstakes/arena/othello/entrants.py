"""Turns the description of an Othello player into a recipe that any worker can follow."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from flipstakes._support.files import naming
from flipstakes._support.text import shorten
from flipstakes.arena.othello.book import BookPlayer
from flipstakes.arena.othello.builtin import (
    CallablePlayer,
    EnginePlayer,
    GreedyPlayer,
    RandomPlayer,
)
from flipstakes.arena.othello.gtp import GtpPlayer
from flipstakes.arena.othello.nboard import NBoardPlayer
from flipstakes.arena.othello.player import OthelloPlayer
from flipstakes.arena.players.clock import MAX_SECONDS, TimeControl, Timing
from flipstakes.arena.players.program import Program
from flipstakes.arena.players.python import Script
from flipstakes.arena.players.spec import PlayerSpec

_LIMITS = ("depth", "nodes", "time", "level", "tc")
_ENGINE_OPTIONS = (*_LIMITS, "threads", "hash", "weights", "selective", "book")
_PROGRAM_OPTIONS = ("dir", "restart", "version", "tc", "book")
_MAX_DEPTH = 64
_MAX_NBOARD_DEPTH = 60
_ANY_COUNT = (0, 2**63)  # for options whose true range the engine knows


class Entrant(NamedTuple):
    name: str
    kind: str
    make: Callable[[], OthelloPlayer]
    timing: Timing


def entrant(spec: PlayerSpec, timing: Timing, in_process: bool, sets_boards: bool) -> Entrant:
    """`sets_boards` says whether some opening is a board, and not moves from the start."""
    with naming(f"player {shorten(spec.name)!r}"):
        if "tc" in spec.options:
            timing = replace(timing, control=TimeControl.parse(spec.options["tc"]))
        timing = replace(timing, per_move=spec.number("time", 0.001, MAX_SECONDS))
        make: Callable[[], OthelloPlayer]
        match kind := _kind(spec):
            case "random" | "greedy":
                spec.allow(kind, ("book",))
                make = RandomPlayer if kind == "random" else GreedyPlayer
            case "py":
                spec.allow("a Python player", ("py", "time", "tc", "book"))
                make = partial(CallablePlayer, Script.of(spec, in_process), timing.timeout)
            case "gtp":
                make = _gtp(spec, timing, sets_boards)
            case "nboard":
                make = _nboard(spec, timing)
            case _:
                make = _engine(spec, timing)
        if "book" in spec.options:
            make = partial(BookPlayer, Path(spec.options["book"]).expanduser(), make)
    return Entrant(spec.name, kind, make, timing)


def _kind(spec: PlayerSpec) -> str:
    if spec.builtin not in (None, "random", "greedy", "engine"):
        raise ValueError(
            "a player is random, greedy, engine, or key=value words such as depth=6, "
            "gtp=COMMAND, nboard=COMMAND or py=FILE.py:FUNCTION"
        )
    if spec.function is not None:
        return "py"
    keys = [key for key in ("py", "gtp", "nboard") if key in spec.options]
    return spec.builtin or (keys[0] if keys else "engine")


def _engine(spec: PlayerSpec, timing: Timing) -> Callable[[], OthelloPlayer]:
    spec.allow("the engine", _ENGINE_OPTIONS)
    if not spec.options.keys() & _LIMITS:
        if not spec.builtin:
            raise ValueError(
                "it has neither an engine nor a limit; put all the words of one player "
                'inside one pair of quotes, as in "depth=6 threads=2"'
            )
        if not timing.control:
            raise ValueError("it needs a clock (tc) or a limit such as depth=6")
    weights = spec.options.get("weights")
    options = _given(
        threads=spec.integer("threads", *_ANY_COUNT),
        hash_mb=spec.integer("hash", *_ANY_COUNT),
        level=spec.integer("level", *_ANY_COUNT),
        weights=weights and Path(weights).expanduser(),
    )
    limits = _given(
        depth=spec.integer("depth", 1, _MAX_DEPTH),
        nodes=spec.integer("nodes", 1, 10**15),
        time=timing.per_move,
        selective=spec.flag("selective"),
    )
    return partial(EnginePlayer, options, limits)


def _gtp(spec: PlayerSpec, timing: Timing, sets_boards: bool) -> Callable[[], OthelloPlayer]:
    if spec.options.keys() & {"depth", "nodes", "level"}:
        raise ValueError(
            "GTP cannot set a depth, nodes or a level; use the program's own arguments"
        )
    spec.allow("a GTP program", ("gtp", "time", *_PROGRAM_OPTIONS))
    if timing.per_move is not None and timing.per_move < 1:
        raise ValueError("GTP counts whole seconds, so time must be at least 1")
    restart = bool(spec.flag("restart"))
    return partial(GtpPlayer, Program.of(spec, "gtp"), timing.timeout, restart, sets_boards)


def _nboard(spec: PlayerSpec, timing: Timing) -> Callable[[], OthelloPlayer]:
    spec.allow("an NBoard program", ("nboard", "depth", *_PROGRAM_OPTIONS))
    depth = spec.integer("depth", 1, _MAX_NBOARD_DEPTH)
    if depth is None and timing.control is None:
        raise ValueError("an NBoard program needs depth= or a clock (tc)")
    restart = spec.flag("restart") is not False  # the protocol has no way to empty a table
    program = Program.of(spec, "nboard")
    return partial(NBoardPlayer, program, timing.timeout, restart, depth or _MAX_NBOARD_DEPTH)


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
