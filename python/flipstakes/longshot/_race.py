"""A race: where the horses stand and what the bars show."""

import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Self

from flipstakes._core import longshot as _core
from flipstakes.longshot._arguments import Cards, plain, seed_or_fresh
from flipstakes.longshot._edition import Edition, or_default
from flipstakes.longshot._odds import Odds
from flipstakes.longshot._records import Card


class Race:
    """An immutable race. `Race()` is the start.

    `positions` has one space for each horse. `marks` maps a card's horse to the marks that jerseys
    added to its bar. `finished` lists horses in their order of finishing; each is on the finish.

    `edition` and `cards` are as in `Game`. An impossible race is a `ValueError`.

    Example:
        >>> from flipstakes import longshot
        >>> race = longshot.Race(positions=[0, 0, 14, 0, 0, 0, 0, 0])
        >>> chances = race.odds(10_000, seed=1).places[:, 0]
        >>> int(chances.argmax()) + 1  # the likeliest winner
        3
    """

    def __init__(
        self,
        positions: Iterable[int] | None = None,
        marks: Mapping[int, Iterable[int]] | None = None,
        finished: Iterable[int] = (),
        *,
        edition: Edition | None = None,
        cards: Cards = None,
    ) -> None:
        edition = or_default(edition)
        names = [card.name for card in edition.market(cards)]
        layout = plain({"positions": positions, "marks": marks, "finished": finished})
        self._take(edition, _core.Race(edition._native, names, layout))

    def _take(self, edition: Edition, native: _core.Race) -> Self:
        self._edition, self._native, self._layout = edition, native, native.layout()
        self._cards = tuple(edition._cards[name] for name in native.cards())
        return self

    @property
    def edition(self) -> Edition:
        """The components that it is run with."""
        return self._edition

    @property
    def cards(self) -> tuple[Card, ...]:
        """The card of each horse."""
        return self._cards

    @property
    def positions(self) -> tuple[int, ...]:
        """The space of each horse."""
        return self._layout.positions

    @property
    def marks(self) -> dict[int, tuple[int, ...]]:
        """The marks that jerseys added."""
        return dict(self._layout.marks)

    @property
    def bars(self) -> dict[int, tuple[int, ...]]:
        """For each horse, all the marks on its card's bar, printed and added."""
        return dict(enumerate(map(tuple, self._native.bars()), 1))

    @property
    def finished(self) -> tuple[int, ...]:
        """The horses that are home, in their order of finishing."""
        return self._layout.finished

    def odds(
        self, races: int = 1_000_000, *, seed: int | None = None, threads: int | None = None
    ) -> Odds:
        """Runs the race to its end `races` times, assuming no further player actions.

        It uses every core unless `threads` says otherwise. The result depends on the seed alone.
        """
        return self._odds(races, seed_or_fresh(seed), threads, kernel=None)

    def _odds(self, races: int, seed: int, threads: int | None, kernel: str | None) -> Odds:
        began = time.perf_counter()
        figures = self._native.odds(races, seed, threads, kernel)
        return Odds._from_figures(figures, int(races), time.perf_counter() - began)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Race):
            return NotImplemented
        ours = (self._layout, self._cards, self._edition)
        return ours == (other._layout, other._cards, other._edition)

    def __hash__(self) -> int:
        return hash((self.positions, self.finished, *self.marks.items()))

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        cards = self._native.cards()
        return partial(type(self), *self._layout, edition=self._edition, cards=cards), ()

    def __repr__(self) -> str:
        marks = {horse: list(added) for horse, added in self.marks.items()}
        given = {"positions": [*self.positions], "marks": marks, "finished": [*self.finished]}
        arguments: dict[str, object] = {name: value for name, value in given.items() if value}
        if self._edition != or_default(None):
            arguments["edition"] = self._edition
        if self._cards != self._edition.market():
            arguments["cards"] = self._native.cards()
        return f"Race({', '.join(f'{name}={value!r}' for name, value in arguments.items())})"

    def __str__(self) -> str:
        """The track, a lane for each horse, with `:` past the No Bet line."""
        lanes = []
        for (horse, bar), position in zip(self.bars.items(), self.positions, strict=True):
            spaces = ["." if n < self._edition.no_bet else ":" for n in range(self._edition.finish)]
            start = self._edition.finish - self._edition.distances[horse - 1]
            spaces = [" "] * start + spaces[start:] + ["|"]
            spaces[position] = str(horse)
            place = f"#{self.finished.index(horse) + 1}" if horse in self.finished else "  "
            lanes.append(f"{' '.join(spaces)} {place} bar: {' '.join(map(str, bar))}")
        return "\n".join(lanes)
