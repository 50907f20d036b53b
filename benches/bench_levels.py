"""The Elo of each level over the one below it."""

from benches.matches import played
from benches.measure import Figure

# The top levels are slow, and far enough apart for fewer games to show it.
GAMES = {9: 200, 10: 100}


def figures():
    for level in range(1, 11):
        players = [f"level={level}", f"level={level - 1}" if level > 1 else "random"]
        standings, _ = played(f"level {level}", players, games=GAMES.get(level, 1000))
        detail = f"± {standings.elo_error:.0f}, {standings.games:,} games"
        name = f"Elo of {players[0]} over {players[1]}"
        yield Figure(name, standings.elo, detail, at_least=100 if level > 1 else 0)
