"""Losses on time at a fast clock, on a machine that is too busy."""

import os

from benches.measure import Figure
from flipstakes import arena

GAMES = 2000
GAMES_A_CORE = 3


def figures():
    jobs = GAMES_A_CORE * os.cpu_count()
    standings = arena.match(["engine", "depth=4"], games=GAMES, tc="1+0.01", margin=0, jobs=jobs)
    forfeits = sum(standings.players[0].faults.values())
    detail = f"{standings.games:,} games, {GAMES_A_CORE} at once on each core"
    yield Figure("games forfeited at 1+0.01, with no margin", forfeits, detail, at_most=0)
