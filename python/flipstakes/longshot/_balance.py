"""How seats, horses, cards and starting cards fare over many games between copies of one bot."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from flipstakes._core import longshot as _core
from flipstakes._support.arguments import check_callback, instance, whole_number
from flipstakes._support.files import StrPath, write_text
from flipstakes._support.wording import _, in_english, joined, named, ngettext
from flipstakes.longshot import _balance_report as report
from flipstakes.longshot._arguments import Cards, names, seat_names, seed_or_fresh
from flipstakes.longshot._bots import Bot
from flipstakes.longshot._edition import Edition, or_default
from flipstakes.longshot._records import BalanceGroup

MAX_GAMES = 10**9
DEFAULT_BOT = "steady"
_SECONDS_BETWEEN_REPORTS = 0.5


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

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {**in_english(asdict(self))}

    def write_csv(self, path: StrPath) -> None:
        """Writes a row for each group."""
        write_text(path, report.as_csv(self._sections(), self.edition, self.bot, self.seed))

    def write_html(self, path: StrPath, *, lang: str = "en") -> None:
        """Writes one self-contained page, with plots, in `en`, `ja` or `ko`."""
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
        other = self.against
        return [
            report.Section("seat", self.seats, (), other.seats if other else None),
            report.Section("horse", self.horses, self.places, other.horses if other else None),
            report.Section("card", self.cards, (), other.cards if other else None),
            report.Section(
                "starting_card", self.starting_cards, (), other.starting_cards if other else None
            ),
        ]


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
    """Plays games with `bot` in every seat, and reports who won with what.

    Without `cards`, each game draws a new mix from all the edition's cards. `on_progress` gets the
    games played and the games in all. The result depends on the seed, and not on the threads.
    `against` is a second edition, which then plays as many games on the same dice.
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
    return replace(first, against=next(iter(others), None))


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

    def balance(self, games: int) -> Balance:
        run, edition = self._native, self._edition
        cards: list[str] = [named("card", card.name) for card in edition.cards]
        return Balance(
            games=games,
            players=self._players,
            bot=str(self._bot),
            rounds=run.rounds(),
            places=run.places(),
            seats=run.seats(seat_names(None, self._players)),
            horses=run.horses(
                [_("Horse {number}", number=card.horse) for card in edition.market()]
            ),
            cards=[group for group in run.cards(cards) if group.name in (self._market or cards)],
            starting_cards=run.starting_cards(
                [named("starting card", card.name) for card in edition.starting_cards]
            ),
            seconds=self._seconds,
            edition=edition.name,
            seed=self._seed,
        )
