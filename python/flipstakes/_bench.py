"""Measures this machine's speeds, on one thread."""

import platform
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from flipstakes import longshot, othello
from flipstakes._core import OPTIMISED, __version__
from flipstakes._support.arguments import real_number

_MIDGAME = "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7"
_ENDGAME = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7"


@dataclass(frozen=True)
class Speed:
    """One measured speed: `name` runs at `per_second` of its `unit`."""

    name: str
    per_second: float
    unit: str


@dataclass(frozen=True)
class Bench:
    """What `bench` measured, with the release, the machine and the kernel that it ran on."""

    version: str
    machine: str
    kernel: str
    optimised: bool
    """False for a build with debug checks, whose speeds mean little."""
    speeds: list[Speed]
    signature: int
    """The nodes of a fixed set of searches. It changes only when the search or its weights do."""


def measure(seconds: float) -> Bench:
    seconds = real_number("seconds", seconds, 0, 3600)
    engine, rng = othello.Engine(), random.Random(1)
    midgame, endgame = othello.Board.from_moves(_MIDGAME), othello.Board.from_moves(_ENDGAME)

    def search(board: othello.Board, depth: int | None) -> int:
        engine.clear()
        return (engine.search(board, depth=depth) if depth else engine.solve(board)).nodes

    def random_game() -> int:
        board = othello.Board()
        while moves := board.legal_moves():
            board = board.play(rng.choice(moves))
        return 1

    def races(count: int = 200_000) -> int:
        longshot.Race().odds(count, seed=1, threads=1)
        return count

    def longshot_games() -> int:
        return longshot.simulate(500, bot="random", seed=1, threads=1).games

    # Each piece of work returns how many of its units it did.
    works: list[tuple[str, str, Callable[[], int]]] = [
        ("Othello perft", "leaves", lambda: othello.perft(othello.Board(), 10)),
        ("Othello midgame search", "nodes", lambda: search(midgame, 14)),
        ("Othello endgame solve", "nodes", lambda: search(endgame, None)),
        ("Othello random play from Python", "games", random_game),
        ("Long Shot odds from the start", "races", races),
        ("Long Shot, four random bots", "games", longshot_games),
    ]
    return Bench(
        version=__version__,
        machine=f"{platform.system()} {platform.machine()}",
        kernel=othello.kernel(),
        optimised=OPTIMISED,
        speeds=[Speed(name, _rate(work, seconds), unit) for name, unit, work in works],
        signature=search(midgame, 14) + search(othello.Board(), 14) + search(endgame, None),
    )


def _rate(work: Callable[[], int], seconds: float) -> float:
    began, done = time.perf_counter(), work()
    while (elapsed := time.perf_counter() - began) < seconds:
        done += work()
    return done / elapsed
