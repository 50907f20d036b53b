"""Long Shot's default forecast at 100 unusual tables, against games of `steady` bots at each."""

import numpy as np

from benches.longshot_games import played, shares, unusual_table
from benches.matches import measured
from benches.measure import GAMES, Figure
from flipstakes import longshot

TABLES = 100
FIRST_TABLE = 2000  # past those on which the forecast was tuned


def misses(number):
    """In points, for the seat and the horse that the forecast misses most."""
    table = unusual_table(FIRST_TABLE + number, 1 + number % 4)
    game, wins, firsts = longshot.Game.from_table(**table), [], []
    for seed in range(GAMES // 2):
        end = played(game.copy(seed=seed), [longshot.Bot("steady", seed=seed)] * game.players)
        wins.append(shares(end))
        firsts.append(np.arange(1, 9) == end.race.finished[0])
    outlook = longshot.forecast(game, seed=number)
    pairs = [(outlook.win_chances, wins), (outlook.places[:, 0], firsts)]
    return [100 * np.abs(said - np.mean(found, axis=0)).max() for said, found in pairs]


def figures():
    found = np.array(measured("unusual tables", misses, TABLES))
    detail = f"{TABLES} tables, {GAMES // 2:,} games at each"
    for name, points in zip(("seats", "horses"), found.T, strict=True):
        yield Figure(f"mean miss in points, {name}", points.mean(), detail, at_most=5)
        yield Figure(f"worst miss in points, {name}", points.max(), detail, at_most=12)
