"""A balance report as text, as CSV and as a page."""

import csv
import io
import math
from typing import NamedTuple

from flipstakes._support.text import counted, csv_cell, table
from flipstakes.longshot._balance import Balance, BalanceGroup

_PLACES = ("1st", "2nd", "3rd")
_CAVEAT = (
    "A horse's or a card's row is for its owners, who chose to get it. Errors are standard errors."
)


class _Section(NamedTuple):
    key: str
    title: str
    groups: list[BalanceGroup]
    places: list[tuple[float, ...]]
    """One for each group; empty but for horses."""

    def rows(self) -> list[list[str]]:
        header = [self.title, "Games", "Win share", "Money", *_PLACES[: len(self.places[0])]]
        return [header, *map(_row, self.groups, self.places)]


def _sections(balance: Balance) -> list[_Section]:
    def without_places(key: str, title: str, groups: list[BalanceGroup]) -> _Section:
        return _Section(key, title, groups, [()] * len(groups))

    return [
        without_places("seat", "Seat", balance.seats),
        _Section("horse", "Horse", balance.horses, list(balance.places)),
        without_places("card", "Card", balance.cards),
        without_places("starting_card", "Starting card", balance.starting_cards),
    ]


def _row(group: BalanceGroup, places: tuple[float, ...]) -> list[str]:
    figures = [f"{group.win_share:.1%} ± {100 * group.win_error:4.1f}", f"${group.money:.0f}"]
    chances = [f"{chance:.1%}" for chance in places]
    return [group.name, f"{group.games:,}", *(figures if group.games else ["-", "-"]), *chances]


def _summary(balance: Balance) -> str:
    return (
        f"{counted(balance.games, 'game')} of {balance.players} players, all {balance.bot}; "
        f"{balance.rounds:.1f} rounds on average. An even share is {1 / balance.players:.1%}."
    )


def as_text(balance: Balance) -> str:
    tables = (table(section.rows()) for section in _sections(balance))
    return "\n\n".join([_summary(balance), *tables, _CAVEAT])


def as_csv(balance: Balance) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    header = [
        "group",
        "name",
        "games",
        "win_share",
        "win_error",
        "money",
        "first",
        "second",
        "third",
    ]
    writer.writerow(header)
    for section in _sections(balance):
        for group, places in zip(section.groups, section.places, strict=True):
            figures = (group.win_share, group.win_error, group.money, *(places or [math.nan] * 3))
            cells = ["" if math.isnan(figure) else f"{figure:.6f}" for figure in figures]
            writer.writerow([section.key, csv_cell(group.name), group.games, *cells])
    return text.getvalue()


def as_page(balance: Balance) -> str:
    from flipstakes._support.pages import render

    sections = _sections(balance)
    shares = [group.win_share for section in sections for group in section.groups if group.games]
    return render(
        "longshot_balance.html",
        summary=_summary(balance),
        caveat=_CAVEAT,
        sections=sections,
        even=1 / balance.players,
        top=min(10, math.floor(10 * max(shares)) + 1) / 10,
    )
