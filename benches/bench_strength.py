"""Matches against other engines, from the XOT openings.

Such a match is fair only if both sides used about the same time, whatever limits they were given,
so each score stands beside the time that each side really took.
"""

from benches.inputs import peers, public_data
from benches.matches import played, summary
from benches.measure import Figure

GAMES = 400


def figures():
    openings = public_data("openings/xot-large.txt")
    for name, entry in peers("matches").items():
        players = {"Flipstakes": entry["ours"], name: entry["theirs"]}
        games, clock = entry.get("games", GAMES), entry.get("tc")
        standings, records = played(name, players, games=games, tc=clock, openings=openings)
        share = 100 * standings.players[0].share
        yield Figure(f"% scored against {name}", share, summary(standings, records))
