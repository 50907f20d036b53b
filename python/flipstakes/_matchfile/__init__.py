"""The result file of a match: a line of JSON for the set-up, then one for each game, in order.

It lies below both `arena`, which writes it, and `othello`, which reads games from it.
"""

from flipstakes._matchfile.reader import Reader
from flipstakes._matchfile.records import FORMAT, MAX_PLAYERS, ROLL, GameRecord, Setup
from flipstakes._matchfile.writer import Writer

__all__ = [
    "FORMAT",
    "MAX_PLAYERS",
    "ROLL",
    "GameRecord",
    "Reader",
    "Setup",
    "Writer",
]
