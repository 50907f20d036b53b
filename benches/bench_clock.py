"""Losses on time at a fast clock."""

from benches.matches import played
from benches.measure import Figure

GAMES = 2000


def figures():
    standings, _ = played("clock", ["engine", "depth=4"], games=GAMES, tc="1+0.01", margin=0)
    forfeits = sum(standings.players[0].faults.values())
    detail = f"{standings.games:,} games"
    yield Figure("games forfeited at 1+0.01, with no margin", forfeits, detail, at_most=0)
