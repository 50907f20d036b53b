"""Search results as the rows of a table, for JSON, notebooks and pandas."""

from collections.abc import Iterable
from dataclasses import make_dataclass
from typing import Any

from flipstakes._core.othello import SearchResult
from flipstakes._support.text import html_table

_NUMBERS = ("score", "exact", "lower", "upper", "depth", "nodes", "seconds")
_MOVES_OF_A_LINE = 12

HEADER = ("Move", "Score", "Depth", "Line")
RESULT_FIELDS = vars(make_dataclass("Row", ("move", *_NUMBERS, "pv")))["__dataclass_fields__"]


def result_row(result: SearchResult) -> dict[str, Any]:
    return {
        "move": result.move and str(result.move),
        **{name: getattr(result, name) for name in _NUMBERS},
        "pv": list(map(str, result.pv)),
    }


def result_cells(result: SearchResult) -> tuple[object, ...]:
    """What people are shown, under `HEADER`."""
    return (
        result.move or "-",
        f"{result.score:+.{0 if result.exact else 2}f}",
        "exact" if result.exact else result.depth,
        " ".join(map(str, result.pv[:_MOVES_OF_A_LINE])),
    )


def results_html(results: Iterable[SearchResult]) -> str:
    return html_table([HEADER, *map(result_cells, results)])


def result_html(result: SearchResult) -> str:
    return results_html([result])
