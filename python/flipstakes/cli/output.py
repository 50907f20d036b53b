"""What commands print: JSON and tables on standard output, progress on standard error."""

import json
import math
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Protocol

import typer

from flipstakes._support.text import printable, table

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]

_SECONDS_BETWEEN_LOG_LINES = 5


class Report(Protocol):
    def to_dict(self) -> object: ...
    def write_html(self, path: Path, *, lang: str) -> None: ...


def print_report(report: Report, html: Path | None, lang: str | None, as_json: bool) -> None:
    """Also writes its page. Neither a full disk nor a closed pipe may cost the other copy."""
    try:
        if html is not None:
            report.write_html(html, lang=lang or "en")
    finally:
        if as_json:
            print_json(report.to_dict())
        else:
            print(report)


def print_json(document: object) -> None:
    """Prints strict JSON, in which an infinite or undefined number is null."""
    print(json.dumps(_finite(document), indent=2, allow_nan=False))


def print_long_json(name: str, items: Iterable[object], **fields: object) -> None:
    """Prints `fields` and then the list `name`, whose items each take a line and are not kept."""
    start = json.dumps(_finite({**fields, name: []}), indent=2, allow_nan=False)
    sys.stdout.write(start.removesuffix("]\n}"))
    for count, item in enumerate(items):
        line = json.dumps(_finite(item), allow_nan=False)
        sys.stdout.write(f"{',' * (count > 0)}\n    {line}")
    print("\n  ]\n}")


def _finite(value: object) -> object:
    match value:
        case float() if not math.isfinite(value):
            return None
        case dict():
            return {key: _finite(item) for key, item in value.items()}
        case list() | tuple():
            return [_finite(item) for item in value]
    return value


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "<") -> None:
    """Prints aligned columns, never cut or wrapped.

    `align` has a `<` or `>` for each of the first columns; the rest align right.
    """
    print(table([header, *rows], align))


def note(message: str) -> None:
    """Tells the user something that is not a result."""
    print(printable(message), file=sys.stderr)


def note_if_stopped(done: int, total: int, things: str) -> None:
    """Keeps the results of a stopped command from passing for the whole."""
    if done < total:
        note(f"Stopped after {done:,} of {total:,} {things}.")


class Progress(Protocol):
    def __call__(self, done: int, status: str = "", total: int | None = None) -> None:
        """Reports how much is done, and the total if it is known only now."""


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, a line every few seconds. Print results after the block."""
    if not sys.stderr.isatty():
        yield _ProgressLog(label, total)
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(bar_width=20),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        bars.TextColumn("{task.fields[status]}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task(printable(label), total=total, status="")

        def report(done: int, status: str = "", total: int | None = None) -> None:
            bar.update(task, completed=done, total=total, status=printable(status))

        yield report


class _ProgressLog:
    def __init__(self, label: str, total: int | None) -> None:
        self._label = label
        self._total = total
        self._last_line = time.monotonic()

    def __call__(self, done: int, status: str = "", total: int | None = None) -> None:
        self._total = total or self._total
        if time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LOG_LINES:
            self._last_line = time.monotonic()
            of_total = f"/{self._total}" if self._total else ""
            note(f"{self._label} {done}{of_total}  {status}".rstrip())
