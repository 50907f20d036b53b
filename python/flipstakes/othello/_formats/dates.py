"""Dates as people and spreadsheets write them. A file has one order of day and month."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Self

from flipstakes._support.text import shorten
from flipstakes.othello._formats import headers, pasted
from flipstakes.othello._formats.entries import Entry
from flipstakes.othello._game import Game

_YEAR_LAST = re.compile(r"(\d\d?)([-./]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?!\d)")
_YEAR_FIRST = re.compile(r"(\d{4})[年년.] ?(\d\d?)[月월.] ?(\d\d?)[日일.]?(.*)")
_PLAIN = re.compile(r"\d{4}(?:\.[\d?]{1,2}){0,2}")
_SPREADSHEET_DAYS = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_SPREADSHEET_ZERO = datetime(1899, 12, 30)
_UNIX_SECONDS = re.compile(r"(1\d{9})(?:\d{3})?")
_MOST_WAITING = 100_000


class Undecided(str):
    """A date as it was written, with the name of its column for a message."""

    column = "Date"

    @classmethod
    def of(cls, text: str, column: str) -> Self:
        (date := cls(text)).column = column
        return date


def settled(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Spells dates as PGN does. Games wait until some date shows whether days come first.

    If none does, those that could be either stay as they were written.
    """
    is_day_first: bool | None = None
    waiting: list[Entry] = []
    try:
        for entry in entries:
            date = entry.headers.get("Date", "") if isinstance(entry, Game) else ""
            if not date and not waiting:
                yield entry
                continue
            if (shown := _is_day_first(date)) is not None:
                if is_day_first not in (None, shown):
                    cause = (
                        f"{shorten(date)!r} has another order of day and month than those before it"
                    )
                    raise ValueError(f"in {_column(date)}, {cause}")
                is_day_first = shown
            waiting.append(entry)
            is_open = is_day_first is None and (len(waiting) > 1 or _is_ambiguous(date))
            if not is_open or len(waiting) == _MOST_WAITING:
                ready, waiting = waiting, []
                yield from (_respelled(each, is_day_first) for each in ready)
    except ValueError:
        yield from (_respelled(each, is_day_first) for each in waiting)
        raise
    yield from (_respelled(each, is_day_first) for each in waiting)


def as_in_pgn(date: str, needs_order: bool) -> str:
    """For a search: one date by itself. If it `needs_order`, an ambiguous one is an error."""
    if needs_order and _is_ambiguous(date):
        raise ValueError(
            f"{_column(date)} has dates such as {shorten(date)!r}, and none shows whether the day "
            "or the month comes first; write them as 2024-11-23"
        )
    return date if len(date) <= 4 else _headers(date, _is_day_first(date) or False)["Date"]


def _column(date: str) -> str:
    return f"the column {shorten(getattr(date, 'column', 'Date'))!r}"


def _is_day_first(date: str) -> bool | None:
    found = _YEAR_LAST.match(date)
    if not found or (int(found[1]) > 12) == (int(found[3]) > 12):
        return None
    return int(found[1]) > 12


def _is_ambiguous(date: str) -> bool:
    found = _YEAR_LAST.match(date)
    return bool(
        found and int(found[1]) != int(found[3]) and max(int(found[1]), int(found[3])) <= 12
    )


def _respelled(entry: Entry, is_day_first: bool | None) -> Entry:
    date = entry.headers.get("Date") if isinstance(entry, Game) else None
    if isinstance(entry, Game) and date and (is_day_first is not None or not _is_ambiguous(date)):
        found = _headers(str(date), bool(is_day_first))
        entry.headers["Date"] = found["Date"]
        if "Time" in found:
            entry.headers.setdefault("Time", found["Time"])
    return entry


@lru_cache(maxsize=1 << 12)
def _headers(date: str, is_day_first: bool) -> dict[str, str]:
    """`Date`, and `Time` if it has one. What is no date stays as it is."""
    text = pasted.normal(date)
    if _PLAIN.fullmatch(text) or len(text) > 60:
        return {"Date": date}
    if found := _YEAR_FIRST.fullmatch(text):
        text = "{}-{}-{}".format(*found.groups()) + re.sub(r" ?\(.\)", "", found[4])
    if "Time" in (spelled := headers.date_and_time(text)):
        return headers.tidy(spelled.items())
    if not (moment := _moment(text, is_day_first)):
        return {"Date": date}
    time = f"{moment:%H:%M:%S}".removeprefix("00:00:00")
    return headers.tidy([("Date", f"{moment:%Y.%m.%d}"), ("Time", time)])


def _moment(text: str, is_day_first: bool) -> datetime | None:
    if _SPREADSHEET_DAYS.fullmatch(text):
        return _SPREADSHEET_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if found := _UNIX_SECONDS.fullmatch(text):
        return datetime(1970, 1, 1) + timedelta(seconds=int(found[1]))
    from dateutil.parser import parse

    is_day_first &= bool(_YEAR_LAST.match(text))
    with suppress(ValueError, ArithmeticError):
        # It fills in what a date lacks, which two different defaults bring to light.
        one, other = (
            parse(text, default=datetime(year, month, month), dayfirst=is_day_first, ignoretz=True)
            for year, month in ((2000, 1), (2004, 3))
        )
        return one if one == other else None
    return None
