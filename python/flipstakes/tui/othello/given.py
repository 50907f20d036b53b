"""Reads the one game that play is to go on from."""

from itertools import islice
from pathlib import Path

from flipstakes import othello
from flipstakes._support.files import Pasted


def read_game(given: Path | str) -> othello.Game:
    """From a file or from pasted text, in any format."""
    source = given if isinstance(given, Path) else Pasted(given)
    games = list(islice(othello.read_games(source), 2))
    if len(games) != 1:
        name = given if isinstance(given, Path) else Pasted.name
        raise ValueError(f"{name} must hold one game, but has {'more' if games else 'none'}")
    return games[0]
