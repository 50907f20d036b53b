"""The strength of Long Shot's bots, and the balance of the starting cards."""

import os

from benches.measure import Figure
from flipstakes import arena, longshot

EXPERT = "expert playouts=50"
TABLES = [["greedy", "random"], [EXPERT, "greedy"], [EXPERT, "greedy", "greedy", "greedy"]]
MARKETS = {"mixed cards": (12_000, 11, None), "the default set": (8000, 12, "sneaker")}


def figures():
    for players in TABLES:
        standings = arena.match(players, game="longshot", games=2000, seed=1, jobs=os.cpu_count())
        first = standings.players[0]
        name = f"% won by {players[0]}, against {len(players) - 1} {players[1]}"
        yield Figure(name, 100 * first.share, f"± {100 * first.share_error:.1f}")
    for label, (games, seed, cards) in MARKETS.items():
        groups = longshot.simulate(games, seed=seed, cards=cards).starting_cards
        for end, pick in (("worst", min), ("best", max)):
            group = pick(groups, key=lambda group: group.win_share)
            detail = f"standard error {100 * group.win_error:.1f}"
            yield Figure(
                f"% won by the {end} starting card, {label}", 100 * group.win_share, detail
            )
