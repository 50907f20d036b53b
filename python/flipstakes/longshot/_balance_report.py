"""A balance report as text, as CSV and as a page."""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from flipstakes._support.text import csv_cell, table
from flipstakes.longshot._records import BalanceGroup

_COLUMNS = ("group", "name", "games", "win_share", "win_error", "money", "first", "second", "third")
_PLACES = ("1st", "2nd", "3rd")
_CAVEAT = (
    "A horse's or a card's row is for its owners, who chose to get it. Errors are standard errors."
)


class Section(NamedTuple):
    title: str
    groups: list[BalanceGroup]
    places: Sequence[tuple[float, ...]] = ()
    """Only horses have these, one for each group."""

    def rows(self) -> list[list[str]]:
        header = [self.title, "Games", "Win share", "Money", *(_PLACES if self.places else ())]
        return [header, *(_row(*each) for each in self.with_places())]

    def with_places(self) -> Iterator[tuple[BalanceGroup, tuple[float, ...]]]:
        return zip(self.groups, self.places or repeat(()), strict=False)


def _row(group: BalanceGroup, places: tuple[float, ...]) -> list[str]:
    figures = [f"{group.win_share:.1%} ± {100 * group.win_error:4.1f}", f"${group.money:.0f}"]
    chances = [f"{chance:.1%}" for chance in places]
    return [group.name, f"{group.games:,}", *(figures if group.games else ["-", "-"]), *chances]


def as_text(summary: str, sections: list[Section]) -> str:
    return "\n\n".join([summary, *(table(section.rows()) for section in sections), _CAVEAT])


def as_csv(sections: list[Section]) -> str:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(_COLUMNS)
    for section in sections:
        key = section.title.lower().replace(" ", "_")
        for group, places in section.with_places():
            figures = (group.win_share, group.win_error, group.money, *(places or [math.nan] * 3))
            cells = ["" if math.isnan(figure) else f"{figure:.6f}" for figure in figures]
            writer.writerow([key, csv_cell(group.name), group.games, *cells])
    return text.getvalue()


def as_page(summary: str, sections: list[Section], even_share: float) -> str:
    from flipstakes._support.pages import render

    shares = [group.win_share for section in sections for group in section.groups if group.games]
    return render(
        "longshot_balance.html",
        summary=summary,
        caveat=_CAVEAT,
        sections=sections,
        even=even_share,
        top=min(10, math.floor(10 * max(shares)) + 1) / 10,
    )
