"""How seats, horses, cards and starting cards fare over many games between copies of one bot."""

import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any, get_args

from flipstakes._core import longshot as _core
from flipstakes._support.arguments import check_callback, instance, whole_number
from flipstakes._support.files import StrPath, write_text
from flipstakes._support.wording import _, in_english, joined, named, ngettext
from flipstakes.longshot import _balance_report as report
from flipstakes.longshot._arguments import Cards, names, seat_names, seed_or_fresh
from flipstakes.longshot._bots import Bot
from flipstakes.longshot._edition import Edition, or_default
from flipstakes.longshot._records import BalanceChange, BalanceGroup

MAX_GAMES = 10**9
DEFAULT_BOT = "steady"
_SECONDS_BETWEEN_REPORTS = 0.5
_KINDS: tuple[report.Kind, ...] = get_args(report.Kind)


@dataclass(frozen=True)
class Balance:
    """The result of `simulate`. A horse's or a card's group is the players who owned it."""

    games: int
    players: int
    bot: str
    rounds: float
    """The mean length of a game."""
    places: list[tuple[float, float, float]]
    """How often each horse came 1st, 2nd and 3rd."""
    seats: list[BalanceGroup]
    horses: list[BalanceGroup]
    cards: list[BalanceGroup]
    starting_cards: list[BalanceGroup]
    seconds: float
    edition: str = ""
    """The edition's name."""
    seed: int = 0
    against: "Balance | None" = None
    """The same games with another edition."""
    changes: list[BalanceChange] = field(default_factory=list)
    """From this edition to `against`, for each figure that both have."""

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {**in_english(asdict(self))}

    def write_csv(self, path: StrPath) -> None:
        """Writes a row for each group to `path`."""
        write_text(path, report.as_csv(self._sections(), self.edition, self.bot, self.seed))

    def write_html(self, path: StrPath, *, lang: str = "en") -> None:
        """Writes a self-contained page with plots to `path`. `lang` is `en`, `ja` or `ko`."""
        write_text(path, report.as_page(self._summary(), self._sections(), self._even, lang))

    def __str__(self) -> str:
        return report.as_text(self._summary(), self._sections())

    @property
    def _even(self) -> float:
        return 1 / max(self.players, 2)

    def _summary(self) -> str:
        lines = [
            _(
                "{games} of {players}, all {bot}; {rounds:.1f} rounds on average. "
                "An even share is {even:.1%}.",
                games=ngettext("{count:,} game", "{count:,} games", self.games),
                players=ngettext("{count} player", "{count} players", self.players),
                bot=self.bot,
                rounds=self.rounds,
                even=self._even,
            ),
            _(
                "Edition: {name}. Seed: {seed}.",
                name=named("edition", self.edition),
                seed=self.seed,
            ),
        ]
        if other := self.against:
            lines.append(
                _(
                    "Against: {name}, on the same dice; {rounds:.1f} rounds. "
                    "A change is that edition's figure less this one's, and a new row is its own.",
                    name=named("edition", other.edition),
                    rounds=other.rounds,
                )
            )
        return joined(lines, "\n")

    def _sections(self) -> list[report.Section]:
        changes = {(each.group, each.name, each.figure): each for each in self.changes}
        others = self.against._groups() if self.against else {}
        return [
            report.Section(kind, groups, self.places * (kind == "horse"), others.get(kind), changes)
            for kind, groups in self._groups().items()
        ]

    def _groups(self) -> dict[report.Kind, list[BalanceGroup]]:
        groups = (self.seats, self.horses, self.cards, self.starting_cards)
        return dict(zip(_KINDS, groups, strict=True))


def simulate(
    games: int = 2000,
    *,
    players: int = 4,
    bot: Bot | str = DEFAULT_BOT,
    seed: int | None = None,
    edition: Edition | None = None,
    cards: Cards = None,
    threads: int | None = None,
    on_progress: Callable[[int, int], object] | None = None,
    against: Edition | None = None,
) -> Balance:
    """Plays games with one bot in every seat, and returns a report of who won with what.

    Args:
        games: How many to play.
        players: The seats at each table.
        bot: A `Bot` or its name.
        seed: Decides the result, on any number of threads.
        edition: The components, in place of the default ones.
        cards: As in `Game`. Without it, each game draws a new mix from all the edition's cards.
        threads: How many work at once; by default, one for each core.
        on_progress: Gets the games played, and their total.
        against: A second edition, which then plays as many games on the same dice.

    Example:
        >>> from flipstakes import longshot
        >>> report = longshot.simulate(20, players=3, seed=1)
        >>> round(sum(seat.win_share for seat in report.seats), 6)
        1.0
    """
    games = whole_number("games", games, 1, MAX_GAMES)
    check_callback("on_progress", on_progress)
    editions = [or_default(edition)]
    editions += [] if against is None else [instance("against", against, Edition)]
    player, seed = bot if isinstance(bot, Bot) else Bot(bot), seed_or_fresh(seed)
    cards = None if cards is None else names(cards)
    runs = [_Run(each, cards, players, player, seed, threads) for each in editions]
    played, share = 0, 16
    while played < games:
        share, before = min(share, games - played), time.perf_counter()
        for run in runs:
            run.play(share)
        played += share
        if on_progress is not None:
            on_progress(played, games)
        if time.perf_counter() - before < _SECONDS_BETWEEN_REPORTS:
            share *= 2
    first, *others = (run.balance(games) for run in runs)
    if not others:
        return first
    return replace(first, against=others[0], changes=list(runs[0].changes(runs[1])))


class _Run:
    """The games of one edition."""

    def __init__(
        self, edition: Edition, cards: Cards, players: int, bot: Bot, seed: int, threads: int | None
    ) -> None:
        try:
            self._market = None if cards is None else [card.name for card in edition.market(cards)]
        except ValueError as error:
            raise ValueError(f"in the edition {edition.name!r}, {error}") from None
        self._native = _core.Simulation(
            edition._native, self._market, players, bot._native, seed, threads
        )
        self._edition, self._players, self._bot, self._seed = edition, int(players), bot, seed
        self._seconds = 0.0

    def play(self, games: int) -> None:
        began = time.perf_counter()
        self._native.play(games)
        self._seconds += time.perf_counter() - began

    def groups(self, kind: str) -> dict[int, BalanceGroup]:
        """By their place in the edition. Of the cards, only those of the market, if it is fixed."""
        edition = self._edition
        names: dict[str, list[str]] = {
            "seat": seat_names(None, self._players),
            "horse": [_("Horse {number}", number=card.horse) for card in edition.market()],
            "card": [named("card", card.name) for card in edition.cards],
            "starting_card": [named("starting card", card.name) for card in edition.starting_cards],
        }
        shown = (kind == "card" and self._market) or names[kind]
        groups = enumerate(self._native.groups(kind, names[kind]))
        return {index: group for index, group in groups if group.name in shown}

    def changes(self, other: "_Run") -> Iterator[BalanceChange]:
        for kind in _KINDS:
            theirs = {group.name: index for index, group in other.groups(kind).items()}
            for index, group in self.groups(kind).items():
                if group.name in theirs:
                    found = self._native.changes(other._native, kind, (index, theirs[group.name]))
                    yield from (BalanceChange(kind, group.name, *each) for each in found)

    def balance(self, games: int) -> Balance:
        seats, horses, cards, starting_cards = ([*self.groups(kind).values()] for kind in _KINDS)
        return Balance(
            games=games,
            players=self._players,
            bot=str(self._bot),
            rounds=self._native.rounds(),
            places=self._native.places(),
            seats=seats,
            horses=horses,
            cards=cards,
            starting_cards=starting_cards,
            seconds=self._seconds,
            edition=self._edition.name,
            seed=self._seed,
        )
