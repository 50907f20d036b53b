"""How seats, horses, cards and starting cards fare over many games between copies of one bot."""

import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from typing import Any

from flipstakes._core import longshot as _core
from flipstakes._support.arguments import check_callback, whole_number
from flipstakes._support.files import StrPath, write_text
from flipstakes.longshot._arguments import Cards, seed_or_fresh
from flipstakes.longshot._bots import Bot
from flipstakes.longshot._edition import Edition, or_default

MAX_GAMES = 10**9
_SECONDS_BETWEEN_REPORTS = 0.5


@dataclass(frozen=True)
class BalanceGroup:
    """The players with one seat, horse, card or starting card. With no games, figures are NaN."""

    name: str
    games: int
    win_share: float
    win_error: float
    """The standard error of `win_share`."""
    money: float
    """Their mean final score."""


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
        from flipstakes.longshot._balance_report import as_csv

        write_text(path, as_csv(self))

    def write_html(self, path: StrPath) -> None:
        """Writes one self-contained page, with plots."""
        from flipstakes.longshot._balance_report import as_page

        write_text(path, as_page(self))

    def __str__(self) -> str:
        from flipstakes.longshot._balance_report import as_text

        return as_text(self)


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
    trial = _core.Trial(edition._native, market, players, bot._native, seed_or_fresh(seed), threads)
    began, played, share = time.perf_counter(), 0, 16
    while played < games:
        share, before = min(share, games - played), time.perf_counter()
        trial.play(share)
        played += share
        if on_progress is not None:
            on_progress(played, games)
        if time.perf_counter() - before < _SECONDS_BETWEEN_REPORTS:
            share *= 2

    figures = trial.figures()

    def groups(field: str, labels: Iterable[str]) -> list[BalanceGroup]:
        return [
            BalanceGroup(name, **each) for name, each in zip(labels, figures[field], strict=False)
        ]

    in_play = market or [card.name for card in edition.cards]
    all_cards = groups("cards", (card.name for card in edition.cards))
    return Balance(
        games=games,
        players=int(players),
        bot=str(bot),
        rounds=figures["rounds"],
        places=figures["places"],
        seats=groups("seats", (f"Seat {seat}" for seat in range(players))),
        horses=groups("horses", (f"Horse {card.horse}" for card in edition.market())),
        cards=[group for group in all_cards if group.name in in_play],
        starting_cards=groups("starting_cards", (card.name for card in edition.starting_cards)),
        seconds=time.perf_counter() - began,
    )
