"""Makes the engine that a player's description names, for analysis and reviews."""

from pathlib import Path

from flipstakes._players.othello.evaluation import given_evaluation
from flipstakes._players.program import Program
from flipstakes._players.spec import parse_player
from flipstakes._support.files import error_context
from flipstakes._support.text import shorten
from flipstakes.othello import Engine, ExternalEngine, Limit
from flipstakes.othello._internal import HASH_MB, MAX_HASH_MB, BaseEngine


def open_analyst(description: str) -> tuple[BaseEngine, Limit]:
    """The engine, which the caller closes, and the limits in the description."""
    spec = parse_player(description)
    with error_context(f"engine {shorten(spec.name)!r}"):
        if spec.builtin not in (None, "engine", "random", "greedy"):
            raise ValueError("name a program as nboard=COMMAND, or our engine as depth=N")
        if spec.builtin not in (None, "engine") or spec.options.keys() & {"py", "gtp", "codingame"}:
            raise ValueError("it gives no scores; only our engine and nboard= programs do")
        depth, nodes = (spec.integer(key) for key in ("depth", "nodes"))
        limit = Limit(depth, spec.seconds("time"), nodes)
        if "nboard" in spec.options:
            spec.allow("an NBoard program that analyses", ("nboard", "dir", "depth", "time"))
            program = Program.of(spec, "nboard")
            return ExternalEngine.nboard(program.words, cwd=program.folder), limit
        known = ("depth", "time", "nodes", "threads", "hash", "weights", "evaluation")
        spec.allow("an engine that analyses", known)
        threads, hash_mb = spec.integer("threads"), spec.integer("hash", 1, MAX_HASH_MB)
        weights = Path(spec.options["weights"]).expanduser() if "weights" in spec.options else None
        evaluation = given_evaluation(spec.options.get("evaluation"))
        threads = 1 if threads is None else threads
        return Engine(threads, hash_mb or HASH_MB, weights=weights, evaluation=evaluation), limit
