"""Whether Long Shot's forecasts come true, at four kinds of table.

`FLIPSTAKES_BENCH_GAMES` sets the games of each kind, in place of 2,000. `master` does not search
in them, unless `FLIPSTAKES_BENCH_PLAYOUTS` gives it more playouts than one.
"""

import os
import random
from functools import partial

import numpy as np

from benches.longshot_games import DIFFICULTIES, mixed_cards, played, shares
from benches.matches import measured
from benches.measure import GAMES, Figure
from flipstakes import longshot

PLAYOUTS = 32
"""For each forecast, to save time. A solo game is quick enough for the default."""
ROUNDS_APART = 5
FIRST_SEED = 100_000  # past those on which the forecast was tuned
MIXED = ("master", "master", "steady", "steady", "steady", "expert", "greedy", "random")
LIMITS = {"master": int(os.environ.get("FLIPSTAKES_BENCH_PLAYOUTS", "1")), "expert": 100}


def mixed(draw, seats):
    names = draw.choices(MIXED, k=seats)
    return names if len(set(names)) > 1 else mixed(draw, seats)


TABLES = {
    "steady": lambda draw, seats: ["steady"] * seats,
    "alone": lambda draw, seats: [draw.choice(["steady", "master"])],
    "mixed": mixed,
    "master": lambda draw, seats: ["master"] * seats,
}


def cases(kind, number):
    """For horses and for seats, rows of: the game, the forecast, and what happened."""
    draw, seed, seen = random.Random(f"{kind} {number}"), FIRST_SEED + number, {}
    names = TABLES[kind](draw, 2 + number % 3)
    bots = [longshot.Bot(name, playouts=LIMITS.get(name), seed=seed) for name in names]
    game = longshot.Game(
        len(bots),
        seed=draw.getrandbits(50),
        cards=draw.choice([None, mixed_cards(draw)]),
        difficulty=draw.choice(DIFFICULTIES) if kind == "alone" else "normal",
    )
    # Half of the games are forecast between rounds, and half once the dice have been rolled.
    first, is_rolled = draw.randrange(ROUNDS_APART), draw.random() < 0.5
    playouts = None if kind == "alone" else PLAYOUTS

    def watch(game):
        rounds = len(game.rolls)
        if rounds % ROUNDS_APART == first and rounds not in seen and game.needs_roll() != is_rolled:
            outlook = longshot.forecast(game, bots=bots, playouts=playouts, seed=seed)
            seen[rounds] = (outlook, bool(game.race.finished))

    played(game, bots, watch)
    horses, seats, won = [], [], np.arange(1, 9) == game.race.finished[0]
    for outlook, has_winner in seen.values():
        if not has_winner:
            horses += zip([number] * 8, outlook.places[:, 0], won, strict=True)
        seats += zip([number] * game.players, outlook.win_chances, shares(game), strict=True)
    return np.array(horses, float).tolist(), np.array(seats, float).tolist()


def calibration(name, rows):
    """Each tenth may be off by 2 points and two standard errors."""
    games, said, happened = np.array(rows, float).T
    tenths = np.minimum(said * 10, 9).astype(int)
    for tenth in np.unique(tenths):
        inside = tenths == tenth
        misses, count = 100 * (happened - said)[inside], len(np.unique(games[inside]))
        # The cases of one game share its result, so the error counts games.
        by_game = np.bincount(games[inside].astype(int), misses - misses.mean())
        error = np.sqrt((by_game**2).sum()) / inside.sum()
        detail = f"{misses.mean():+.1f}, standard error {error:.1f}, from {count:,} games"
        label = f"points off, {name} given {10 * tenth}% to {10 * tenth + 10}%"
        yield Figure(label, abs(misses.mean()), detail, at_most=round(2 + 2 * error, 2))


def figures():
    for kind in TABLES:
        found = zip(
            *measured(f"forecasts, {kind}, {LIMITS['master']}", partial(cases, kind), GAMES),
            strict=True,
        )
        for name, games in zip(("horses", "seats"), found, strict=True):
            yield from calibration(f"{kind}, {name}", [row for rows in games for row in rows])
