"""Pools the result files of several matches into one table of ratings."""

import json
import os
import warnings
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from flipstakes._matchfile import Reader, Setup
from flipstakes._support.arguments import real_number, wrong_type
from flipstakes._support.files import StrPath, error_context
from flipstakes._support.text import shorten
from flipstakes.arena.fairness import unequal_times
from flipstakes.arena.figures import Forfeit
from flipstakes.arena.standings import Standings
from flipstakes.arena.stats.elo import Rating
from flipstakes.arena.tally import Tally
from flipstakes.arena.totals import SeenRounds, Totals

MAX_PLAYERS = 256


def pool_results(paths: Iterable[StrPath], *, anchor: tuple[str, float] | None = None) -> Standings:
    """The standings of all the games at `paths`, with a rating for every player.

    A player is the same in two files if its name and its identity are. `anchor` is a name and the
    rating that it gets; without one, the ratings average 0.
    """
    if isinstance(paths, str | os.PathLike) or not isinstance(paths, Iterable):
        raise wrong_type("paths", "a list of paths", paths)
    if anchor is not None and not (isinstance(anchor, tuple | list) and len(anchor) == 2):
        raise wrong_type("anchor", "the pair (name, elo)", anchor)
    pool = _Pool()
    for path in {os.path.realpath(path): path for path in paths}.values():
        with error_context(os.fspath(path)), Path(path).open("rb") as stream:
            pool.add(Reader.of_file(stream), os.fspath(path))
    return pool.standings(anchor)


class _Pool:
    def __init__(self) -> None:
        self._names: list[str] = []
        self._identities: list[dict[str, object]] = []
        self._keys: dict[tuple[str, str], int] = {}
        self._seen = SeenRounds()
        self._matches: list[tuple[str, list[int], Tally]] = []

    def add(self, reader: Reader, file: str) -> None:
        setup = reader.setup
        if self._matches and (first := self._matches[0][2].setup.game) != setup.game:
            raise ValueError(f"it holds a match of {shorten(setup.game)}, the first of {first}")
        keys = [self._key(setup, index, file) for index in range(len(setup.names))]
        tally = Tally(setup, self._seen, keys)
        for record in reader:
            tally.add(record)
        self._matches.append((file, keys, tally))

    def standings(self, anchor: tuple[str, float] | None) -> Standings:
        if not self._matches:
            raise ValueError("there are no result files to pool")
        players = range(len(self._names))
        totals = [Totals() for _ in players]
        rounds: defaultdict[tuple[int, int], dict[float, float]] = defaultdict(dict)
        against: dict[tuple[int, int], tuple[int, int, int]] = {}
        forfeits: dict[tuple[str, str], Forfeit] = {}
        for file, keys, tally in self._matches:
            for key, own in zip(keys, tally.totals, strict=True):
                totals[key] += own
            # One game at a table of n gives each player n - 1 results that rise and fall together.
            weight = 3 / (tally.setup.table_size + 1)
            for (first, second), counts in tally.pairings.items():
                pooled = rounds[keys[first], keys[second]]
                for share, count in counts.items():
                    pooled[share] = pooled.get(share, 0) + weight * count
            for (first, second), (wins, draws, losses) in tally.against.items():
                old = against.get(pair := (keys[first], keys[second]), (0, 0, 0))
                against[pair] = old[0] + wins, old[1] + draws, old[2] + losses
            for each in tally.forfeits:
                name = self._names[keys[tally.setup.names.index(each.player)]]
                placed = replace(each, player=name, detail=f"{each.detail} [{file}]")
                forfeits.setdefault((name, each.reason), placed)
        ratings = self._ratings({pair: each for pair, each in rounds.items() if each}, anchor)
        tallies = [tally for *_, tally in self._matches]
        return Standings(
            game=tallies[0].setup.game,
            games=sum(tally.games for tally in tallies),
            players=list(map(Totals.standing, totals, self._names, ratings)),
            score_label=tallies[0].setup.score_label,
            repeats=sum(tally.repeats for tally in tallies),
            forfeits=list(forfeits.values()),
            cross_table=[[against.get((a, b)) for b in players] for a in players]
            if against
            else None,
            forfeited_rounds=sum(tally.forfeited_rounds for tally in tallies),
            unequal_times=unequal_times(self._names, self._identities, totals),
            _is_pooled=True,
        )

    def _key(self, setup: Setup, index: int, file: str) -> int:
        name, identity = setup.names[index], setup.identities[index]
        text = json.dumps(identity, sort_keys=True)
        if (name, text) not in self._keys:
            if len(self._names) == MAX_PLAYERS:
                raise ValueError(f"the files have more than the limit of {MAX_PLAYERS} players")
            self._keys[name, text] = len(self._names)
            if name in self._names:
                other = self._identities[self._names.index(name)]
                differing = [key for key in other | identity if other.get(key) != identity.get(key)]
                cause = f"its {differing[0]} differs" if differing else "the name is taken"
                message = f"{name} in {file} is rated as another player, as {cause}"
                warnings.warn(message, stacklevel=4)
                name = f"{name} ({file})"
            self._names.append(name)
            self._identities.append(identity)
        return self._keys[setup.names[index], text]

    def _ratings(
        self, rounds: dict[tuple[int, int], dict[float, float]], anchor: tuple[str, float] | None
    ) -> list[Rating]:
        from flipstakes.arena.stats.ratings import ratings  # loads NumPy

        linked = {0}
        while (
            more := {key for pair in rounds if linked.intersection(pair) for key in pair} - linked
        ):
            linked |= more
        if apart := [name for key, name in enumerate(self._names) if key not in linked]:
            raise ValueError(
                f"no chain of complete pairs links {self._names[0]} to {apart[0]}, "
                "so they cannot be rated on one scale"
            )
        if anchor is None:
            return ratings(len(self._names), rounds)
        name, elo = anchor[0], real_number("the anchor's Elo", anchor[1], -100_000, 100_000)
        if name not in self._names:
            known = shorten(", ".join(self._names), 300)
            raise ValueError(f"the anchor {shorten(str(name))!r} is none of the players: {known}")
        found = ratings(len(self._names), rounds, self._names.index(name))
        return [Rating(*(value + elo for value in rating)) for rating in found]
