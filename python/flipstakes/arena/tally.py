"""Counts games, one at a time and in schedule order, into standings."""

import hashlib
import math
import os
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from flipstakes._matchfile import GameRecord, Reader, Setup
from flipstakes._support.files import StrPath, error_context
from flipstakes.arena.figures import Forfeit, PlayerStanding, Snapshot, SprtStatus
from flipstakes.arena.schedule import Schedule
from flipstakes.arena.standings import Standings
from flipstakes.arena.stats.elo import Z_95, estimate
from flipstakes.arena.stats.sprt import Sprt

_MAX_SNAPSHOTS = 400


def read_results(path: StrPath) -> Standings:
    """The standings of a stored match, even a running one. Nothing that the file names is run."""
    with error_context(os.fspath(path)), Path(path).open("rb") as stream:
        reader = Reader(stream)
        tally = Tally(reader.setup)
        for record in reader:
            tally.add(record)
    return tally.standings()


@dataclass
class _Totals:
    """The running totals of one player."""

    outcomes: list[int] = field(default_factory=lambda: [0, 0, 0])  # wins, draws, losses
    faults: Counter[str] = field(default_factory=Counter)
    scored_games: int = 0
    score: int = 0
    rounds: int = 0
    share_sum: float = 0.0
    share_squares: float = 0.0

    def share(self) -> tuple[float, float]:
        mean = self.share_sum / self.rounds
        variance = self.share_squares / self.rounds - mean * mean
        return mean, Z_95 * math.sqrt(variance / self.rounds) if variance > 1e-12 else math.inf


class _SeenRounds:
    """A set of rounds at eight bytes each, a tenth of what a `set` would take."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def add(self, games: list[GameRecord]) -> bool:
        """Returns whether the round is new."""
        text = repr([(game.seats, game.opening, game.moves) for game in games])
        digest = hashlib.blake2b(text.encode(), digest_size=10).digest()
        bucket = self._buckets[int.from_bytes(digest[:2]) % 1024]
        if digest[2:] in bucket:
            return False
        bucket += digest[2:]
        return True


class Tally:
    def __init__(self, setup: Setup) -> None:
        self.games = 0
        self._setup = setup
        self._schedule = Schedule(len(setup.names), setup.table_size, setup.gauntlet)
        try:
            self._sprt = Sprt(**setup.sprt) if setup.sprt else None
        except TypeError:
            raise ValueError("`sprt` is not the description of a test") from None
        self._totals = [_Totals() for _ in setup.names]
        self._forfeits: list[Forfeit] = []
        self._round: list[GameRecord] = []
        self._seen = _SeenRounds()
        self._repeats = 0
        pairings = self._schedule.tables if setup.table_size == 2 else []
        self._pentanomials = {pairing: [0] * 5 for pairing in pairings}
        self._against = {(a, b): [0, 0, 0] for pair in pairings for a, b in (pair, pair[::-1])}
        self._history: list[Snapshot] = []
        self._games_between_snapshots = self._schedule.games_per_deal

    def add(self, record: GameRecord) -> None:
        if record.seats != self._schedule.seats(self.games):
            raise ValueError(f"game {record.number} does not have the seats of the schedule")
        self.games += 1
        for seat, player in enumerate(record.seats):
            totals, points = self._totals[player], record.points[seat]
            outcome = 0 if points == 1 else 2 if points == 0 else 1
            totals.outcomes[outcome] += 1
            if self._against:
                self._against[player, record.seats[1 - seat]][outcome] += 1
            if record.scores is not None:
                totals.scored_games += 1
                totals.score += record.scores[seat]
        if record.offender is not None:
            self._add_forfeit(record, record.seats[record.offender])
        self._round.append(record)
        if len(self._round) == self._setup.table_size:
            self._end_round()

    def add_until_decided(self, records: list[GameRecord]) -> list[GameRecord]:
        """Adds games up to the one that ends the SPRT, and returns those that it added."""
        for count, record in enumerate(records, 1):
            self.add(record)
            if self.is_decided():
                return records[:count]
        return records

    def is_decided(self) -> bool:
        """Whether an SPRT has reached a bound, or has run out of new evidence."""
        status = None if self._round else self._sprt_status()
        return status is not None and (status.result != "inconclusive" or self._repeats > 0)

    def standings(self) -> Standings:
        standings = Standings(
            game=self._setup.game,
            games=self.games,
            players=self._players(),
            score_label=self._setup.score_label,
            repeats=self._repeats,
            forfeits=list(self._forfeits),
            cross_table=self._cross_table(),
            sprt=self._sprt_status(),
            _history=self._history + self._snapshot(),
        )
        if len(self._totals) != 2:
            return standings
        pentanomial = tuple(self._pentanomials[0, 1])
        figures = estimate(pentanomial)._asdict() if any(pentanomial) else {}
        return replace(standings, pentanomial=pentanomial, **figures)

    def _add_forfeit(self, record: GameRecord, player: int) -> None:
        faults = self._totals[player].faults
        if record.reason not in faults:
            name = self._setup.names[player]
            self._forfeits.append(Forfeit(record.number, name, record.reason, record.detail or ""))
        faults[record.reason] += 1

    def _end_round(self) -> None:
        games, self._round = self._round, []
        if not self._seen.add(games):
            self._repeats += 1
            return
        table = tuple(games[0].seats)
        for player in table:
            share = sum(game.points[game.seats.index(player)] for game in games) / len(games)
            totals = self._totals[player]
            totals.rounds += 1
            totals.share_sum += share
            totals.share_squares += share * share
            if self._pentanomials and player == table[0]:
                self._pentanomials[table][round(4 * share)] += 1
        if self.games % self._games_between_snapshots == 0:
            self._history += self._snapshot()
            if len(self._history) == _MAX_SNAPSHOTS:
                del self._history[::2]
                self._games_between_snapshots *= 2

    def _snapshot(self) -> list[Snapshot]:
        """One snapshot, or none while some player has yet to finish a round."""
        if not all(totals.rounds for totals in self._totals):
            return []
        return [Snapshot(self.games, [totals.share() for totals in self._totals])]

    def _players(self) -> list[PlayerStanding]:
        players = []
        for name, totals, (rating, rating_error) in zip(
            self._setup.names, self._totals, self._ratings(), strict=True
        ):
            wins, draws, losses = totals.outcomes
            share, share_error = totals.share() if totals.rounds else (None, None)
            players.append(
                PlayerStanding(
                    name=name,
                    wins=wins,
                    draws=draws,
                    losses=losses,
                    share=share,
                    share_error=share_error,
                    mean_score=totals.score / totals.scored_games if totals.scored_games else None,
                    faults=dict(totals.faults),
                    rating=rating,
                    rating_error=rating_error,
                )
            )
        return players

    def _ratings(self) -> list[tuple[float, float]] | list[tuple[None, None]]:
        if len(self._pentanomials) < 2 or not all(map(any, self._pentanomials.values())):
            return [(None, None)] * len(self._totals)
        from flipstakes.arena.stats.ratings import ratings  # loads NumPy

        return ratings(len(self._totals), self._pentanomials)

    def _cross_table(self) -> list[list[tuple[int, int, int] | None]] | None:
        if not self._against:
            return None
        cells = {pairing: (w, d, lost) for pairing, (w, d, lost) in self._against.items()}
        players = range(len(self._totals))
        return [[cells.get((row, column)) for column in players] for row in players]

    def _sprt_status(self) -> SprtStatus | None:
        if self._sprt is None or len(self._totals) != 2:
            return None
        llr = self._sprt.llr(self._pentanomials[0, 1])
        lower, upper = self._sprt.bounds
        return SprtStatus(
            **asdict(self._sprt),
            llr=llr,
            lower=lower,
            upper=upper,
            result="H1" if llr >= upper else "H0" if llr <= lower else "inconclusive",
        )
