"""Every argument of the Othello, batch, arena and environment calls, given what it cannot take."""

import io
import itertools
import math

import numpy as np
import pytest

from flipstakes import arena, envs, othello
from flipstakes.othello import Board, Game, batch

LATE = Board.from_moves(
    "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
    "a6h1g2b7b4a4a5a7b3a3"
)
ENGINE = othello.Engine(hash_mb=1)
GAME = Game(LATE.legal_moves()[:1], LATE)
ROWS = batch.from_boards([LATE])

# What no argument of each kind takes.
OTHER = [object(), np.arange(3), math.nan, 2**64, 10**5000]
NUMBER = [*OTHER, True, "1", math.inf, -(10**9)]
COUNT = [*NUMBER, 1.5, -1]
LEVEL = [*NUMBER, 0.5]
WORD = [*OTHER, "", "x" * 10_000]
ITEMS = [*OTHER, "ab", [None], itertools.repeat(None)]

LIMITS = {"depth": COUNT, "time": NUMBER, "nodes": COUNT}
SPREAD = {"engine": OTHER, "jobs": COUNT}


def started(env):
    env.reset(seed=1)
    return env


def listed(generator):
    return lambda **arguments: list(generator(**arguments))


# A call, arguments that it takes, and wrong values for each argument.
CALLS = {
    "Board": (Board, {"black": 1, "white": 2}, {"white": COUNT, "turn": WORD}),
    "from_moves": (Board.from_moves, {}, {"moves": [*ITEMS[2:], itertools.repeat(37)]}),
    "play": (LATE.play, {}, {"move": COUNT}),
    "transformed": (LATE.transformed, {}, {"symmetry": COUNT}),
    "Move": (othello.Move, {}, {"move": [True, -1, 1.5, 10**5000, "f5" * 10_000]}),
    "perft": (othello.perft, {"board": LATE}, {"depth": COUNT}),
    "Engine": (
        othello.Engine,
        {},
        dict.fromkeys(["threads", "hash_mb", "seed"], COUNT) | {"level": LEVEL},
    ),
    "search": (ENGINE.search, {"board": LATE}, LIMITS | {"clock": NUMBER, "increment": NUMBER}),
    "analyze": (ENGINE.analyze, {"board": LATE}, LIMITS | {"best": COUNT, "level": LEVEL}),
    "Game": (Game, {}, {"start": OTHER, "headers": [*OTHER, {"Black": 1}]}),
    "read_games": (
        listed(othello.read_games),
        {"file": "none"},
        {"file": OTHER, "on_error": OTHER},
    ),
    "write_games": (
        othello.write_games,
        {"games": [GAME], "file": "out.pgn"},
        {"games": ITEMS, "format": OTHER, "on_error": OTHER},
    ),
    "analyze_many": (
        listed(othello.analyze_many),
        {"boards": [LATE], "engine": ENGINE},
        LIMITS | SPREAD | {"boards": ITEMS, "best": COUNT, "executor": OTHER},
    ),
    "review": (
        othello.review,
        {"game": GAME, "engine": ENGINE},
        {"game": OTHER, "exact": COUNT, "skip": COUNT, "engine": OTHER, "on_move": OTHER},
    ),
    "ReviewSummary": (othello.ReviewSummary, {}, {"reviews": ITEMS}),
    "build_book": (
        othello.build_book,
        {"games": [GAME], "path": "book", "engine": ENGINE},
        SPREAD | {"games": ITEMS, "moves": COUNT, "depth": COUNT, "on_progress": OTHER},
    ),
    "generate_openings": (
        listed(othello.generate_openings),
        {},
        dict.fromkeys(["count", "moves", "depth", "seed"], COUNT) | {"within": NUMBER},
    ),
    "serve": (
        othello.serve,
        {"protocol": "gtp", "engine": ENGINE, "commands": io.StringIO()},
        LIMITS | {"protocol": WORD, "engine": OTHER, "commands": WORD, "replies": WORD},
    ),
    "Batch": (batch.Batch, {"size": 1}, {"size": COUNT, "seed": COUNT, "reward": WORD}),
    "step": (batch.Batch(1).step, {"actions": [19]}, {"actions": COUNT, "out": OTHER}),
    "batch.search": (
        batch.search,
        {"positions": ROWS, "engine": ENGINE},
        LIMITS | SPREAD | {"positions": OTHER},
    ),
    "from_games": (batch.from_games, {}, {"games": ITEMS}),
    "transform": (batch.transform_positions, {"positions": ROWS}, {"symmetry": COUNT}),
    "match": (
        arena.match,
        {"players": ["random", "greedy"], "out": "run", "shuffle": False},
        dict.fromkeys(["games", "seed", "jobs"], COUNT)
        | dict.fromkeys(["margin", "timeout"], NUMBER)
        | dict.fromkeys(["sprt", "executor", "cluster", "on_progress"], OTHER)
        | {"players": [*ITEMS, itertools.repeat("random")], "game": WORD},
    ),
    "Sprt": (arena.Sprt, {"elo0": 0, "elo1": 5}, {"elo1": NUMBER, "beta": NUMBER, "model": WORD}),
    "OthelloEnv": (envs.OthelloEnv, {}, {"render_mode": WORD}),
    "observe": (started(envs.OthelloEnv()).observe, {}, {"agent": WORD}),
    "env.step": (started(envs.OthelloEnv()).step, {}, {"action": COUNT}),
    "OthelloVersusEnv": (envs.OthelloVersusEnv, {}, {"level": [*LEVEL, None], "color": WORD}),
    "versus.reset": (envs.OthelloVersusEnv().reset, {}, {"seed": COUNT}),
}


@pytest.mark.parametrize(("call", "good", "bad"), CALLS.values(), ids=CALLS)
def test_a_short_error_names_the_argument(call, good, bad, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, values in bad.items():
        for value in values:
            with pytest.raises((TypeError, ValueError), match=name.rstrip("s")) as refusal:
                call(**good | {name: value})
            assert len(str(refusal.value)) < 200
    assert list(tmp_path.iterdir()) == []


def test_a_closed_book_says_so(tmp_path):
    othello.build_book([GAME], tmp_path / "book", depth=0)
    with othello.Book(tmp_path / "book") as book, pytest.raises(TypeError, match="board must be"):
        book.moves("f5")
    with pytest.raises(ValueError, match="is closed"):
        book.moves(LATE)
