"""Converts a book of ten million positions between Edax's format, ours and Egaroucid's."""

import struct
import tempfile
from pathlib import Path

import numpy as np

from benches.measure import Figure, run_command
from flipstakes.othello import batch

GAMES, SKIPPED, PLIES = 500_000, 14, 21
RECORD = np.dtype(
    [("boards", "<u8", 2), ("counts", "<u4", 4), ("values", "<i2", 3), ("rest", "i1", 6)]
)
STEPS = [
    ("a.dat", "b.sqlite"),
    ("b.sqlite", "c.dat"),
    ("b.sqlite", "d.egbk3"),
    ("d.egbk3", "e.sqlite"),
]


def write_book(path):
    """The middle of random games, in Edax's format. Each position has a link and a leaf."""
    games = batch.Batch(GAMES, seed=1)
    for _ in range(SKIPPED):
        games.step(games.random_actions())
    with path.open("wb") as file:
        file.write(b"XADEKOOB\4\4" + bytes(8) + struct.pack("<6i", 21, 24, 2, 1, 0, GAMES * PLIES))
        for _ in range(PLIES):
            records, moves = np.zeros(GAMES, RECORD), games.random_actions()
            records["boards"], records["rest"][:, :2] = games.positions(), (1, 21)
            records["rest"][:, 3], records["rest"][:, 5] = moves, games.random_actions()
            file.write(records.tobytes())
            games.step(moves)


def figures():
    with tempfile.TemporaryDirectory() as folder:
        write_book(Path(folder, STEPS[0][0]))
        for step in STEPS:
            source, target = (Path(folder, name) for name in step)
            seconds, megabytes = run_command("othello", "book", "convert", source, target)
            name = f"{source.suffix} to {target.suffix}"
            yield Figure(
                f"seconds from {name}", seconds, f"{GAMES * PLIES:,} positions", at_most=300
            )
            yield Figure(f"MB from {name}", megabytes, at_most=500)
