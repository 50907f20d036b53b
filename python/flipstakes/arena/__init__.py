"""Matches between players of either game, on one machine or many, with their statistics.

Only the names here are public; the modules below this one are not.
"""

from flipstakes._players import TimeLeft
from flipstakes.arena.api import batched, match
from flipstakes.arena.figures import Forfeit, PlayerStanding, SprtStatus
from flipstakes.arena.pooling import pool_results
from flipstakes.arena.standings import Standings
from flipstakes.arena.stats.sprt import Sprt
from flipstakes.arena.tally import read_results

__all__ = [
    "Forfeit",
    "PlayerStanding",
    "Sprt",
    "SprtStatus",
    "Standings",
    "TimeLeft",
    "batched",
    "match",
    "pool_results",
    "read_results",
]
