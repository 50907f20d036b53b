"""A balance report as text, as CSV and as a page."""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Literal, NamedTuple

from flipstakes._support.text import csv_cell, table
from flipstakes._support.wording import _
from flipstakes.longshot._records import BalanceGroup

_COLUMNS = (
    *("group", "name", "games", "win_share", "win_error", "money", "first", "second", "third"),
    *("worth", "worth_error", "edition", "bot", "seed"),
    *("against_win_share", "against_win_error", "against_money", "against_worth"),
    *("against_worth_error", "against_games"),
)
_PLACES = (_("1st"), _("2nd"), _("3rd"))
_CAVEAT = _(
    "A horse's or a card's row is for its owners, who chose to get it. Errors are standard errors."
    "\nA card's worth is what its ability adds to its owner's lead over the average rival."
    "\nA dash stands where there were too few games."
)
_TITLES = {
    "seat": (_("Seat"), _("By seat")),
    "horse": (_("Horse"), _("By horse")),
    "card": (_("Card"), _("By card")),
    "starting_card": (_("Starting card"), _("By starting card")),
}


class Section(NamedTuple):
    kind: Literal["seat", "horse", "card", "starting_card"]
    groups: list[BalanceGroup]
    places: Sequence[tuple[float, ...]] = ()
    """Only horses have these, one for each group."""
    others: list[BalanceGroup] | None = None
    """The groups of the edition that this one is compared with."""

    @property
    def heading(self) -> str:
        return _TITLES[self.kind][1]

    def rows(self) -> list[list[str]]:
        has_worth, is_compared = self.kind == "card", self.others is not None
        figures = [_("Win share"), _("Money"), _("Worth")][: 2 + has_worth]
        changes = [_("Share changes"), _("Money changes"), _("Worth changes")][: 2 + has_worth]
        header: list[str] = [_TITLES[self.kind][0], _("Games"), *figures]
        rows = [[*header, *(_PLACES if self.places else ()), *changes * is_compared]]
        for group, places, other in self.entries():
            is_new = group not in self.groups
            name = _("{name} (new)", name=group.name) if is_new else group.name
            shown = other if is_new else group
            row = [name, f"{shown.games:,}", *_figures(shown)[: 2 + has_worth]]
            row += [f"{chance:.1%}" for chance in places]
            rows.append(row + _changes(group, other)[: 2 + has_worth] * is_compared)
        return rows

    def entries(self) -> Iterator[tuple[BalanceGroup, tuple[float, ...], BalanceGroup]]:
        """A group that only one of the editions has is empty in the other."""
        own, others = (
            {each.name: each for each in part} for part in (self.groups, self.others or ())
        )
        for name, places in zip(own | others, self.places or repeat(()), strict=False):
            empty = BalanceGroup(name, 0, math.nan, math.nan, math.nan)
            yield own.get(name, empty), places, others.get(name, empty)


def _figures(group: BalanceGroup) -> list[str]:
    return [
        _shown(group.win_share, f"{group.win_share:.1%} ± {100 * group.win_error:4.1f}"),
        _shown(group.money, f"${group.money:.0f}"),
        "-" if group.worth is None else f"{_dollars(group.worth)} ± {group.worth_error:.1f}",
    ]


def _changes(group: BalanceGroup, other: BalanceGroup) -> list[str]:
    """The error is as for unrelated games. The same dice make the true one somewhat smaller."""
    share, error = other.win_share - group.win_share, math.hypot(group.win_error, other.win_error)
    money, worth = other.money - group.money, "-"
    if group.worth is not None and other.worth is not None:
        worth_error = math.hypot(group.worth_error or 0, other.worth_error or 0)
        worth = f"{_dollars(other.worth - group.worth)} ± {worth_error:.1f}"
    return [
        _shown(share, f"{100 * share:+z.1f} ± {100 * error:4.1f}"),
        _shown(money, _dollars(money)),
        worth,
    ]


def _dollars(amount: float) -> str:
    text = f"{amount:+z.1f}"
    return f"{text[0]}${text[1:]}"


def _shown(figure: float, text: str) -> str:
    return "-" if math.isnan(figure) else text


def as_text(summary: str, sections: list[Section]) -> str:
    return "\n\n".join([summary, *(table(section.rows()) for section in sections), _CAVEAT])


def as_csv(sections: list[Section], edition: str, bot: str, seed: int) -> str:
    def cells(*figures: float | None) -> list[str]:
        return ["" if each is None or math.isnan(each) else f"{each:.6f}" for each in figures]

    writer = csv.writer(text := io.StringIO())
    writer.writerow(_COLUMNS)
    for section in sections:
        for group, places, other in section.entries():
            row = [section.kind, csv_cell(group.name), str(group.games)]
            row += cells(group.win_share, group.win_error, group.money, *(places or [math.nan] * 3))
            row += [*cells(group.worth, group.worth_error), csv_cell(edition), bot, str(seed)]
            row += cells(other.win_share, other.win_error, other.money, other.worth)
            other_games = "" if section.others is None else str(other.games)
            writer.writerow([*row, *cells(other.worth_error), other_games])
    return text.getvalue()


def as_page(summary: str, sections: list[Section], even_share: float, lang: str) -> str:
    from flipstakes._support.pages import render

    shares = [group.win_share for section in sections for group in section.groups if group.games]
    return render(
        "longshot_balance.html",
        lang=lang,
        summary=summary,
        caveat=_CAVEAT,
        sections=sections,
        even=even_share,
        top=min(10, math.floor(10 * max(shares)) + 1) / 10,
    )
