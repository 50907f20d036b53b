"""Whether Long Shot's reviews rank the bots, and whether their luck averages zero."""

import numpy as np

from benches.longshot_games import played
from benches.matches import measured
from benches.measure import GAMES, Figure
from flipstakes import longshot

REVIEWED = ("master", "steady", "random")


def reviewed(number):
    """For each of `REVIEWED`, in one game: its error rate, dollars lost and luck."""
    order = np.roll(range(3), number)
    bots = [longshot.Bot(REVIEWED[index], seed=number) for index in order]
    found = longshot.review(played(longshot.Game(3, seed=number), bots), seed=number + GAMES)
    seats = [found.seats[seat] for seat in np.argsort(order)]
    return [[100 * s.error_rate, s.dollars, 100 * s.luck] for s in seats]


def means(rows):
    """With their 95% intervals."""
    return np.mean(rows, axis=0), 1.96 * np.std(rows, axis=0) / len(rows) ** 0.5


def ranking(label, rows):
    """Each of `REVIEWED` should lose more than the one before it."""
    found, errors = means(rows)
    for index, bot in enumerate(REVIEWED):
        detail = f"± {errors[index]:.1f} in {len(rows)} games"
        yield Figure(label.format(bot), found[index], detail, found[index - 1] if index else None)


def figures():
    games = max(GAMES // 10, 6)
    rates, dollars, lucks = np.moveaxis(measured("reviews", reviewed, games), 2, 0)
    yield from ranking("points that {} loses a decision, in open games", rates)
    yield from ranking("dollars that {} loses a game", dollars)
    luck, error = means(lucks[:, 0])
    detail = f"{luck:+.1f} ± {error:.1f} points a game"
    yield Figure("master's mean luck / its 95% interval", abs(luck) / error, detail, at_most=1)
