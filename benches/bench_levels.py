"""The Elo of each level over the one below it."""

import os

from benches.measure import Figure
from flipstakes import arena

# The top levels are slow, and far enough apart for fewer games to show it.
GAMES = {9: 200, 10: 100}


def figures():
    for level in range(1, 11):
        players = [f"level={level}", f"level={level - 1}" if level > 1 else "random"]
        standings = arena.match(players, games=GAMES.get(level, 1000), seed=1, jobs=os.cpu_count())
        detail = f"± {standings.elo_error:.0f}, {standings.games:,} games"
        name = f"Elo of {players[0]} over {players[1]}"
        yield Figure(name, standings.elo, detail, at_least=100 if level > 1 else 0)
