"""The strength of Long Shot's bots, the solo sheet, and the balance of the starting cards.

`FLIPSTAKES_BENCH_GAMES` sets the games of each match, in place of 2,000.
"""

import random

from benches.longshot_games import DIFFICULTIES, mixed_cards
from benches.matches import played
from benches.measure import GAMES, Figure
from flipstakes import longshot

MASTER, EXPERT = "master time=0.02", "expert time=0.02"
MIXES = 10
OTHER_EDITION = longshot.Edition.from_toml("""
name = "Other odds and costs"
money.start = 16
money.purses = [28, 22, 18]
money.odds = [
    [4, 3, 2], [4, 3, 2], [7, 5, 3], [7, 5, 3], [10, 8, 6], [10, 8, 6], [15, 12, 9], [15, 12, 9],
]
cards = [
    { name = "Chain Reaction", cost = 16 }, { name = "Too Lucky", cost = 13 },
    { name = "Scatter Shot", cost = 5 }, { name = "Early Bird Special", cost = 11 },
    { name = "Five Leaf Clover", cost = 3 }, { name = "Miracle Worker", cost = 9 },
    { name = "Fair Play", cost = 2 }, { name = "Donut Dollie", cost = 6 },
]
""")


def share(name, players, games=GAMES, seed=1, **components):
    """The first player's, with its 95% interval."""
    games = max(games - games % len(players), 2 * len(players))
    standings, _ = played(name, players, game="longshot", games=games, seed=seed, **components)
    return standings.players[0].share, standings.players[0].share_error


def won(name, found, at_least=None):
    detail = f"± {100 * found[1]:.1f} in {GAMES:,} games"
    return Figure(f"% won by {name}", 100 * found[0], detail, at_least)


def on_mixes():
    draw = random.Random(1)
    mixes = [mixed_cards(draw) for _ in range(MIXES)]
    found = [
        share(f"mix {seed}", [MASTER, EXPERT], GAMES // MIXES, seed, cards=cards)
        for seed, cards in enumerate(mixes)
    ]
    return sum(mean for mean, _ in found) / MIXES, sum(e * e for _, e in found) ** 0.5 / MIXES


def against_expert():
    yield won("master, against expert", share("expert", [MASTER, EXPERT]), 62)
    yield won("master, against three experts", share("experts", [MASTER, *[EXPERT] * 3]), 33)
    for cards in ("star", "horseshoe"):
        found = share(cards, [MASTER, EXPERT], cards=cards)
        yield won(f"master, against expert, {cards}", found, 57)
    yield won(f"master, against expert, {MIXES} mixes", on_mixes(), 57)
    found = share("edition", [MASTER, EXPERT], edition=OTHER_EDITION)
    yield won("master, against expert, other odds and costs", found, 57)


def against_steady():
    for bot in ("random", "greedy", EXPERT, "master playouts=1", MASTER):
        yield won(f"{bot}, against steady", share(f"{bot} and steady", [bot, "steady"]))


def by_simulation():
    for difficulty in DIFFICULTIES:
        cash = longshot.Game(1, difficulty=difficulty).rival.cash
        edition = longshot.Edition.from_toml(f"solo.cash = {cash}")
        for name, cards in (("mixed cards", None), ("the default set", edition.default_set)):
            (seat,) = longshot.simulate(
                5 * GAMES, players=1, seed=2, edition=edition, cards=cards
            ).seats
            detail = f"standard error {100 * seat.win_error:.1f} in {5 * GAMES:,} games"
            yield Figure(
                f"% won by steady alone, {difficulty}, {name}", 100 * seat.win_share, detail
            )
    groups = longshot.simulate(6 * GAMES, bot="steady", seed=11).starting_cards
    for end, pick in (("worst", min), ("best", max)):
        group = pick(groups, key=lambda group: group.win_share)
        detail = f"standard error {100 * group.win_error:.1f} in {6 * GAMES:,} games"
        yield Figure(f"% won by the {end} starting card", 100 * group.win_share, detail)


def figures():
    yield from against_expert()
    yield from against_steady()
    yield from by_simulation()
