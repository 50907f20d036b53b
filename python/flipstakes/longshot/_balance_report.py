"""A balance report as text, as CSV and as a page."""

import csv
import io
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from typing import Literal, NamedTuple

from flipstakes._support.text import csv_cell, table
from flipstakes._support.wording import _, joined
from flipstakes.longshot._records import BalanceChange, BalanceGroup

Kind = Literal["seat", "horse", "card", "starting_card"]
_FIGURES = ("bought", "win_share", "money", "worth")
_COLUMNS = (
    *("group", "name", "games", "win_share", "win_error", "money", "first", "second", "third"),
    *("worth", "worth_error", "edition", "bot", "seed"),
    *("against_win_share", "against_win_error", "against_money", "against_worth"),
    *("against_worth_error", "against_games", "bought", "against_bought"),
    *(
        f"{figure}_{part}"
        for figure in _FIGURES
        for part in ("change", "change_error", "exceeds_noise")
    ),
)
_COLUMN_NAMES = {
    "bought": (_("Bought"), _("Bought changes")),
    "win_share": (_("Win share"), _("Share changes")),
    "money": (_("Money"), _("Money changes")),
    "worth": (_("Worth"), _("Worth changes")),
}
_ONLY_FOR = {"bought": ("horse", "card"), "worth": ("card",)}
_PLACES = (_("1st"), _("2nd"), _("3rd"))
_CAVEAT = _(
    "A horse's or a card's row is for its owners, who chose to get it. Errors are standard errors."
    "\nBought is how often a player paid for it, of the games in which it was for sale."
    "\nA card's worth is what its ability adds to its owner's lead over the average rival."
    "\nA dash stands where there were too few games."
)
_MARKED = _("A * marks a change of more than three errors, which are from the paired games.")
_TITLES = {
    "seat": (_("Seat"), _("By seat")),
    "horse": (_("Horse"), _("By horse")),
    "card": (_("Card"), _("By card")),
    "starting_card": (_("Starting card"), _("By starting card")),
}


class Section(NamedTuple):
    kind: Kind
    groups: list[BalanceGroup]
    places: Sequence[tuple[float, ...]] = ()
    """Only horses have these, one for each group."""
    others: list[BalanceGroup] | None = None
    """The groups of the edition that this one is compared with."""
    changes: Mapping[tuple[str, str, str], BalanceChange] = {}
    """By their `group`, `name` and `figure`."""

    @property
    def heading(self) -> str:
        return _TITLES[self.kind][1]

    def rows(self) -> list[list[str]]:
        figures = [each for each in _COLUMN_NAMES if self.kind in _ONLY_FOR.get(each, _TITLES)]
        compared = [] if self.others is None else figures
        header: list[str] = [_TITLES[self.kind][0], _("Games")]
        header += [*(_COLUMN_NAMES[each][0] for each in figures), *(_PLACES if self.places else ())]
        rows = [[*header, *(_COLUMN_NAMES[each][1] for each in compared)]]
        for group, places, other in self.entries():
            is_new = group not in self.groups
            name = _("{name} (new)", name=group.name) if is_new else group.name
            shown = other if is_new else group
            row = [name, f"{shown.games:,}", *(_figures(shown)[each] for each in figures)]
            row += [f"{chance:.1%}" for chance in places]
            rows.append(row + [_change(self.change(group, each)) for each in compared])
        return rows

    def change(self, group: BalanceGroup, figure: str) -> BalanceChange | None:
        return self.changes.get((self.kind, group.name, figure))

    def entries(self) -> Iterator[tuple[BalanceGroup, tuple[float, ...], BalanceGroup]]:
        """A group that only one of the editions has is empty in the other."""
        own, others = (
            {each.name: each for each in part} for part in (self.groups, self.others or ())
        )
        for name, places in zip(own | others, self.places or repeat(()), strict=False):
            empty = BalanceGroup(name, 0, math.nan, math.nan, math.nan)
            yield own.get(name, empty), places, others.get(name, empty)


def _figures(group: BalanceGroup) -> dict[str, str]:
    worth, error = group.worth, group.worth_error
    return {
        "bought": "-" if group.bought is None else f"{group.bought:.1%}",
        "win_share": _shown(
            group.win_share, f"{group.win_share:.1%} ± {100 * group.win_error:4.1f}"
        ),
        "money": _shown(group.money, f"${group.money:.0f}"),
        "worth": "-" if worth is None else f"{_dollars(worth)} ± {error:.1f}",
    }


def _change(found: BalanceChange | None) -> str:
    if found is None:
        return "-"
    if found.figure in ("money", "worth"):
        text = f"{_dollars(found.change)} ± {found.error:.1f}"
    else:
        text = f"{100 * found.change:+z.1f} ± {100 * found.error:4.1f}"
    return f"{text} {'*' if found.exceeds_noise else ' '}"


def _dollars(amount: float) -> str:
    text = f"{amount:+z.1f}"
    return f"{text[0]}${text[1:]}"


def _shown(figure: float, text: str) -> str:
    return "-" if math.isnan(figure) else text


def _caveat(sections: list[Section]) -> str:
    is_compared = any(section.others is not None for section in sections)
    return joined([_CAVEAT, _MARKED], "\n") if is_compared else _CAVEAT


def as_text(summary: str, sections: list[Section]) -> str:
    return "\n\n".join(
        [summary, *(table(section.rows()) for section in sections), _caveat(sections)]
    )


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
            row += [*cells(other.worth_error), other_games, *cells(group.bought, other.bought)]
            for found in (section.change(group, figure) for figure in _FIGURES):
                row += cells(found.change, found.error) if found else ["", ""]
                row.append(str(found.exceeds_noise).lower() if found else "")
            writer.writerow(row)
    return text.getvalue()


def as_page(summary: str, sections: list[Section], even_share: float, lang: str) -> str:
    from flipstakes._support.pages import render

    shares = [group.win_share for section in sections for group in section.groups if group.games]
    return render(
        "longshot_balance.html",
        lang=lang,
        summary=summary,
        caveat=_caveat(sections),
        sections=sections,
        even=even_share,
        top=min(10, math.floor(10 * max(shares)) + 1) / 10,
    )
