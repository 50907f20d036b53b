"""Whether Long Shot's forecasts come true, and whether its reviews are fair.

`FLIPSTAKES_BENCH_GAMES` sets the games between `master` bots, in place of 2,000.
"""

import numpy as np

from benches.matches import measured
from benches.measure import GAMES, Figure
from flipstakes import longshot

FORECAST_SECONDS = 0.02
ROUNDS_APART = 3
FIRST_SEED = 20_000  # past those on which the forecast was tuned
REVIEWED = ("master", "steady", "random")


def played(game, bots, watch=lambda game: None):
    while not game.is_over():
        if game.needs_roll():
            watch(game)
            game.roll()
        else:
            game.apply(bots[game.player](game))
    return game


def bare_win_chances(game, odds):
    """The baseline for seats, as bare odds give none: the leader in money to expect wins."""
    money = [
        score.cash
        + score.sets
        + sum(odds.bet_value[horse - 1] * dollars for horse, dollars in seat.bets.items())
        + sum(odds.owner_value[horse - 1] for horse in seat.horses)
        for seat, score in zip(game.seats, game.scores(), strict=True)
    ]
    return np.equal(money, max(money)) / money.count(max(money))


def cases(number):
    """For horses and for seats, rows of: the game, the forecast, the baseline, what happened."""
    game, seen = longshot.Game(2 + number % 3, seed=FIRST_SEED + number), []

    def watch(game):
        if (len(game.rolls) + number // 3) % ROUNDS_APART == 0:
            outlook = longshot.forecast(game, time=FORECAST_SECONDS, seed=number)
            odds = game.race.odds(20_000, seed=number, threads=1)
            seen.append((outlook, odds, bare_win_chances(game, odds), bool(game.race.finished)))

    played(game, [longshot.Bot("master", playouts=32, seed=number)] * game.players, watch)
    first = np.arange(1, 9) == game.race.finished[0]
    shares = np.isin(range(game.players), game.winners()) / len(game.winners())
    horses, seats = [], []
    for outlook, odds, leaders, has_winner in seen:
        if not has_winner:
            horses += zip([number] * 8, outlook.places[:, 0], odds.places[:, 0], first, strict=True)
        seats += zip([number] * game.players, outlook.win_chances, leaders, shares, strict=True)
    return np.array(horses, float).tolist(), np.array(seats, float).tolist()


def calibration(name, rows):
    games, said, baseline, happened = np.array(rows, float).T
    tenths = np.minimum(said * 10, 9).astype(int)
    for tenth in np.unique(tenths):
        inside = tenths == tenth
        misses, count = (happened - said)[inside], len(np.unique(games[inside]))
        # The cases of one game share its result, so the error counts games.
        by_game = np.bincount(games[inside].astype(int), misses - misses.mean())
        error = 196 * np.sqrt((by_game**2).sum()) / inside.sum()
        detail = f"{100 * misses.mean():+.1f} ± {error:.1f}, from {count:,} games"
        label = f"points off, {name} given {10 * tenth}% to {10 * tenth + 10}%"
        yield Figure(label, abs(100 * misses.mean()), detail, at_most=3 if count >= 1000 else None)
    own, other = (np.mean((each - happened) ** 2) for each in (said, baseline))
    detail = f"{own:.4f} and {other:.4f}"
    yield Figure(f"Brier score for {name}, forecast / bare odds", own / other, detail, at_most=1)


def reviewed(number):
    """For each of `REVIEWED`, in one game: its error rate, dollars lost, loss and luck."""
    order = np.roll(range(3), number)
    bots = [longshot.Bot(REVIEWED[index], seed=number) for index in order]
    found = longshot.review(played(longshot.Game(3, seed=number), bots), seed=number + GAMES)
    seats = [found.seats[seat] for seat in np.argsort(order)]
    return [[100 * s.error_rate, s.dollars, 100 * s.loss, 100 * s.luck] for s in seats]


def means(rows):
    """With their 95% intervals."""
    return np.mean(rows, axis=0), 1.96 * np.std(rows, axis=0) / len(rows) ** 0.5


def ranking(label, rows):
    """Each of `REVIEWED` should lose more than the one before it."""
    found, errors = means(rows)
    for index, bot in enumerate(REVIEWED):
        detail = f"± {errors[index]:.1f} in {len(rows)} games"
        yield Figure(label.format(bot), found[index], detail, found[index - 1] if index else None)


def reviews(games):
    rates, dollars, losses, lucks = np.moveaxis(measured("reviews", reviewed, games), 2, 0)
    yield from ranking("points that {} loses a decision, in open games", rates)
    yield from ranking("dollars that {} loses a game", dollars)
    # These sums rank nobody, as a seat can lose no more chance than it has.
    for bot, loss, error in zip(REVIEWED, *means(losses), strict=True):
        yield Figure(f"points that {bot} loses a game", loss, f"± {error:.1f}")
    luck, error = means(lucks[:, 0])
    detail = f"{luck:+.1f} ± {error:.1f} points a game"
    yield Figure("master's mean luck / its 95% interval", abs(luck) / error, detail, at_most=1)


def figures():
    horses, seats = zip(*measured("forecasts", cases, GAMES), strict=True)
    yield from calibration("horses", [row for rows in horses for row in rows])
    yield from calibration("seats", [row for rows in seats for row in rows])
    yield from reviews(max(GAMES // 10, 6))
