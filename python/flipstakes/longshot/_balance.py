"""How seats, horses, cards and starting cards fare over many games between copies of one bot."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from flipstakes._core import longshot as _core
from flipstakes._support.arguments import check_callback, whole_number
from flipstakes._support.files import StrPath, write_text
from flipstakes._support.text import counted
from flipstakes.longshot import _balance_report as report
from flipstakes.longshot._arguments import Cards, seed_or_fresh
from flipstakes.longshot._bots import Bot
from flipstakes.longshot._edition import Edition, or_default
from flipstakes.longshot._records import BalanceGroup

MAX_GAMES = 10**9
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

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return asdict(self)

    def write_csv(self, path: StrPath) -> None:
        """Writes a row for each group."""
        write_text(path, report.as_csv(self._sections()))

    def write_html(self, path: StrPath) -> None:
        """Writes one self-contained page, with plots."""
        write_text(path, report.as_page(self._summary(), self._sections(), 1 / self.players))

    def __str__(self) -> str:
        return report.as_text(self._summary(), self._sections())

    def _summary(self) -> str:
        return (
            f"{counted(self.games, 'game')} of {self.players} players, all {self.bot}; "
            f"{self.rounds:.1f} rounds on average. An even share is {1 / self.players:.1%}."
        )

    def _sections(self) -> list[report.Section]:
        return [
            report.Section("Seat", self.seats),
            report.Section("Horse", self.horses, self.places),
            report.Section("Card", self.cards),
            report.Section("Starting card", self.starting_cards),
        ]


def simulate(
    games: int = 2000,
    *,
    players: int = 4,
    bot: Bot | str = "greedy",
    seed: int | None = None,
    edition: Edition | None = None,
    cards: Cards = None,
    threads: int | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> Balance:
    """Plays games with `bot` in every seat, and reports who won with what.

    Without `cards`, each game draws a new mix from all the edition's cards. `on_progress` gets the
    games played and the games in all. The result depends on the seed, and not on the threads.
    """
    games = whole_number("games", games, 1, MAX_GAMES)
    check_callback("on_progress", on_progress)
    edition = or_default(edition)
    bot = bot if isinstance(bot, Bot) else Bot(bot)
    market = None if cards is None else [card.name for card in edition.market(cards)]
    run = _core.Simulation(
        edition._native, market, players, bot._native, seed_or_fresh(seed), threads
    )
    began, played, share = time.perf_counter(), 0, 16
    while played < games:
        share, before = min(share, games - played), time.perf_counter()
        run.play(share)
        played += share
        if on_progress is not None:
            on_progress(played, games)
        if time.perf_counter() - before < _SECONDS_BETWEEN_REPORTS:
            share *= 2

    names = [card.name for card in edition.cards]
    return Balance(
        games=games,
        players=int(players),
        bot=str(bot),
        rounds=run.rounds(),
        places=run.places(),
        seats=run.seats([f"Seat {seat}" for seat in range(players)]),
        horses=run.horses([f"Horse {card.horse}" for card in edition.market()]),
        cards=[group for group in run.cards(names) if group.name in (market or names)],
        starting_cards=run.starting_cards([card.name for card in edition.starting_cards]),
        seconds=time.perf_counter() - began,
    )
