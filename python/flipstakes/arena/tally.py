"""Counts games, one at a time and in schedule order, into standings."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import combinations
from pathlib import Path

from flipstakes._matchfile import GameRecord, Reader, Setup
from flipstakes._support.files import StrPath, error_context
from flipstakes.arena.fairness import unequal_times
from flipstakes.arena.figures import Forfeit, PlayerStanding, ShownGame, Snapshot, SprtStatus
from flipstakes.arena.replay import mover_finder
from flipstakes.arena.schedule import Schedule
from flipstakes.arena.standings import Standings
from flipstakes.arena.stats.elo import PAIR_SCORES, estimate
from flipstakes.arena.stats.sprt import Sprt
from flipstakes.arena.totals import SeenRounds, Totals

_MAX_SNAPSHOTS = 400
_MOST_SHOWN, _MOST_SHOWN_OF_A_PAIRING = 5000, 100


def read_results(path: StrPath) -> Standings:
    """Returns the standings of the match stored at `path`, even a running one.

    Nothing that the file names is run. A file that holds no match is a `ValueError`.
    """
    with error_context(os.fspath(path)), Path(path).open("rb") as stream:
        reader = Reader.of_file(stream)
        tally = Tally(reader.setup)
        for record in reader:
            tally.add(record)
    return tally.standings()


class Tally:
    """Matches that are pooled share `seen`, and `keys` numbers their players among all."""

    def __init__(
        self, setup: Setup, seen: SeenRounds | None = None, keys: list[int] | None = None
    ) -> None:
        self.setup = setup
        self.games = self.repeats = self.forfeited_rounds = 0
        self.totals = [Totals() for _ in setup.names]
        self.forfeits: list[Forfeit] = []
        self.pairings: defaultdict[tuple[int, int], Counter[float]] = defaultdict(Counter)
        """For two players, their rounds by the share of the points that the first took."""
        self._schedule = Schedule(len(setup.names), setup.table_size, setup.gauntlet)
        tables = self._schedule.tables if setup.table_size == 2 else []
        self.against = {(a, b): [0, 0, 0] for pair in tables for a, b in (pair, pair[::-1])}
        try:
            self._sprt = Sprt(**setup.sprt) if setup.sprt else None
        except TypeError:
            raise ValueError("`sprt` is not the description of a test") from None
        self._seen, self._keys = seen or SeenRounds(), keys or list(range(len(setup.names)))
        self._round: list[GameRecord] = []
        self._played_out: Counter[float] = Counter()  # the pairs of two players with no forfeit
        self._find_movers: Callable[[GameRecord], str] | None = None
        self._history: list[Snapshot] = []
        self._shown: list[ShownGame] = []
        # The schedule gives each pairing its turn, so the first games hold some of every one.
        self._most_shown = min(_MOST_SHOWN, _MOST_SHOWN_OF_A_PAIRING * len(tables))
        self._games_between_snapshots = self._schedule.games_per_deal

    def add(self, record: GameRecord) -> None:
        if record.seats != self._schedule.seats(self.games):
            raise ValueError(f"game {record.number} does not have the seats of the schedule")
        self.games += 1
        if self.setup.game == "othello" and self.games <= self._most_shown:
            line = f"{record.opening} {record.moves}"
            self._shown.append(ShownGame(record.number, record.seats, line, record.offender))
        movers = self._movers(record)
        for seat, player in enumerate(record.seats):
            totals, points = self.totals[player], record.points[seat]
            totals.wins += points == 1
            totals.draws += 0 < points < 1
            totals.losses += points == 0
            if self.against:
                outcome = 0 if points == 1 else 2 if points == 0 else 1
                self.against[player, record.seats[1 - seat]][outcome] += 1
            if record.scores is not None:
                totals.scored_games += 1
                totals.score += record.scores[seat]
            mark = str(seat)
            times = [
                us for us, mover in zip(record.times_us, movers, strict=False) if mover == mark
            ]
            totals.moves += len(times)
            totals.microseconds += sum(times)
        if record.offender is not None:
            self._add_forfeit(record, record.seats[record.offender])
        self._round.append(record)
        if len(self._round) == self.setup.table_size:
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
        return status is not None and (status.result != "inconclusive" or self.repeats > 0)

    def standings(self) -> Standings:
        standings = Standings(
            game=self.setup.game,
            games=self.games,
            players=self._players(),
            score_label=self.setup.score_label,
            repeats=self.repeats,
            forfeits=list(self.forfeits),
            cross_table=self._cross_table(),
            sprt=self._sprt_status(),
            forfeited_rounds=self.forfeited_rounds,
            unequal_times=unequal_times(self.setup.names, self.setup.identities, self.totals),
            _shown=list(self._shown),
            _history=self._history + self._snapshot(),
        )
        if len(self.totals) != 2:
            return standings
        pentanomial = _pentanomial(self.pairings[0, 1])
        figures = estimate(pentanomial)._asdict() if any(pentanomial) else {}
        return replace(standings, pentanomial=pentanomial, **figures)

    def _movers(self, record: GameRecord) -> str:
        if record.movers is not None:
            return record.movers
        with suppress(ValueError, TypeError):  # A game that does not replay only lacks its times.
            self._find_movers = self._find_movers or mover_finder(self.setup)
            return self._find_movers(record)
        return ""

    def _add_forfeit(self, record: GameRecord, player: int) -> None:
        faults = self.totals[player].faults
        if record.reason not in faults:
            name = self.setup.names[player]
            self.forfeits.append(Forfeit(record.number, name, record.reason, record.detail or ""))
        faults[record.reason] += 1

    def _end_round(self) -> None:
        games, self._round = self._round, []
        if not self._seen.add(games, self._keys):
            self.repeats += 1
            return
        has_forfeit = any(game.offender is not None for game in games)
        self.forfeited_rounds += has_forfeit
        for player in games[0].seats:
            share = sum(game.points[game.seats.index(player)] for game in games) / len(games)
            totals = self.totals[player]
            totals.rounds += 1
            totals.share_sum += share
            totals.share_squares += share * share
        for first, second in combinations(games[0].seats, 2):
            share = sum(_lead(game, first, second) for game in games) / len(games)
            self.pairings[first, second][share] += 1
            self._played_out[share] += not has_forfeit
        if self.games % self._games_between_snapshots == 0:
            self._history += self._snapshot()
            if len(self._history) == _MAX_SNAPSHOTS:
                del self._history[::2]
                self._games_between_snapshots *= 2

    def _snapshot(self) -> list[Snapshot]:
        """One snapshot, or none while some player has yet to finish a round."""
        if not all(totals.rounds for totals in self.totals):
            return []
        return [Snapshot(self.games, [totals.share() for totals in self.totals])]

    def _players(self) -> list[PlayerStanding]:
        names, tables = self.setup.names, self._schedule.tables
        if len(tables) < 2 or len(self.pairings) < len(tables):
            return [own.standing(name, None) for name, own in zip(names, self.totals, strict=True)]
        from flipstakes.arena.stats.ratings import ratings  # loads NumPy

        return list(map(Totals.standing, self.totals, names, ratings(len(names), self.pairings)))

    def _cross_table(self) -> list[list[tuple[int, int, int] | None]] | None:
        if not self.against:
            return None
        cells = {pairing: (w, d, lost) for pairing, (w, d, lost) in self.against.items()}
        players = range(len(self.totals))
        return [[cells.get((row, column)) for column in players] for row in players]

    def _sprt_status(self) -> SprtStatus | None:
        if self._sprt is None or len(self.totals) != 2:
            return None
        llr = played_out = self._sprt.llr(_pentanomial(self.pairings[0, 1]))
        lower, upper = self._sprt.bounds
        is_over = not lower < llr < upper
        if is_over and self.forfeited_rounds:
            played_out = self._sprt.llr(_pentanomial(self._played_out))
        return SprtStatus(
            **asdict(self._sprt),
            llr=llr,
            lower=lower,
            upper=upper,
            result="H1" if llr >= upper else "H0" if llr <= lower else "inconclusive",
            decided_by_forfeits=llr >= upper > played_out or llr <= lower < played_out,
        )


def _pentanomial(pairs: Counter[float]) -> tuple[int, ...]:
    return tuple(pairs[score] for score in PAIR_SCORES)


def _lead(game: GameRecord, first: int, second: int) -> float:
    """1, ½ or 0: whether the first player finished ahead, by points and then by score."""
    ours, theirs = (
        (game.points[seat], game.scores[seat] if game.scores else seat != game.offender)
        for seat in (game.seats.index(first), game.seats.index(second))
    )
    return 0.5 if ours == theirs or 0 < ours[0] == theirs[0] else float(ours > theirs)
