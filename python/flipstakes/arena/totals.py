"""The running sums behind the standings: of each player, and of each pair of players."""

import hashlib
import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field, fields
from typing import Self

from flipstakes._matchfile import GameRecord
from flipstakes.arena.figures import PlayerStanding
from flipstakes.arena.stats.elo import Z_95, Rating


@dataclass
class Totals:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    scored_games: int = 0
    score: int = 0
    rounds: int = 0
    share_sum: float = 0.0
    share_squares: float = 0.0
    moves: int = 0
    microseconds: int = 0

    def __add__(self, other: Self) -> Self:
        return type(self)(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def share(self) -> tuple[float, float]:
        mean = self.share_sum / self.rounds
        variance = self.share_squares / self.rounds - mean * mean
        return mean, Z_95 * math.sqrt(variance / self.rounds) if variance > 1e-12 else math.inf

    def standing(self, name: str, rating: Rating | None) -> PlayerStanding:
        share, share_error = self.share() if self.rounds else (None, None)
        return PlayerStanding(
            name=name,
            wins=self.wins,
            draws=self.draws,
            losses=self.losses,
            share=share,
            share_error=share_error,
            mean_score=self.score / self.scored_games if self.scored_games else None,
            faults=dict(self.faults),
            rating=rating.elo if rating else None,
            rating_error=(rating.high - rating.low) / 2 if rating else None,
            rating_interval=(rating.low, rating.high) if rating else None,
            seconds_per_move=self.microseconds / self.moves / 1e6 if self.moves else None,
        )


class SeenRounds:
    """A set of rounds at eight bytes each, a tenth of what a `set` would take."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def add(self, games: list[GameRecord], keys: list[int]) -> bool:
        """Returns whether the round is new. `keys` number the players across matches."""
        played = [([keys[at] for at in game.seats], game.opening, game.moves) for game in games]
        digest = hashlib.blake2b(ascii(sorted(played)).encode(), digest_size=10).digest()
        bucket = self._buckets[int.from_bytes(digest[:2]) % 1024]
        if digest[2:] in bucket:
            return False
        bucket += digest[2:]
        return True
