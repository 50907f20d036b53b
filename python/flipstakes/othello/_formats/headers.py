"""The headers that formats share, under their PGN names, and what a `Result` says."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from flipstakes.othello._game import Game

_KNOWN = (
    *("Event", "Site", "Date", "Time", "Round", "Black", "White", "Result", "BlackElo", "WhiteElo"),
    *("TimeControl", "Termination", "Opening", "Variant", "TheoreticalResult", "FEN", "SetUp"),
)
_SPELLINGS = {name.lower(): name for name in _KNOWN}
_UNKNOWN = {"", "?", "*", "0.0.0"}  # the last is the second date that Edax writes
_OUTCOMES = {"1-0": 1, "0-1": -1, "1/2-1/2": 0}
_DISCS = re.compile(r"([0-9]{1,2})-([0-9]{1,2})")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_DATE = re.compile(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})(?:[_T ]([0-9:]+)(.*))?")

RESIGNATION, TIME, AGREEMENT = "resignation", "time forfeit", "agreement"
TREE_EVENT = "The openings of {}"
"""The `Event` of an opening tree, which takes its count of games."""
_TREE_EVENT = re.compile(TREE_EVENT.format(r"[\d,]+ games?"))


def tidy(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Known names in their usual case, and no header whose value means "unknown"."""
    return {
        name: value
        for given, text in pairs
        if (value := text.strip()) not in _UNKNOWN and (name := _spelt(given))
    }


@lru_cache(maxsize=256)
def _spelt(name: str) -> str:
    return _SPELLINGS.get(name.strip().lower(), name.strip())


def is_opening_tree(game: Game) -> bool:
    return bool(_TREE_EVENT.fullmatch(game.headers.get("Event", "")))


def one_line(value: str) -> str:
    """Text that cannot end its record or drive a terminal."""
    return _CONTROL.sub(" ", value)


def date_and_time(text: str) -> dict[str, str]:
    if not (found := _DATE.fullmatch(text.strip())):
        return {"Date": text}
    year, month, day, time, rest = found.groups("")
    zone = rest.lstrip(" .0123456789")
    return {"Date": f"{year}.{month:0>2}.{day:0>2}", "Time": f"{time} {zone}"}


@lru_cache(maxsize=256)
def result_of(lead: float) -> str:
    """The discs that Black's `lead` stands for, or just the winner if no discs could give it."""
    if math.isfinite(lead) and abs(lead) <= 64 and lead % 2 == 0:
        return f"{32 + lead / 2:.0f}-{32 - lead / 2:.0f}"
    return "1-0" if lead > 0 else "0-1"


@lru_cache(maxsize=256)
def lead_in(result: str) -> int | None:
    """Black's lead in a result that counts discs. The winner gets the empty squares."""
    if result in _OUTCOMES or not (found := _DISCS.fullmatch(result)):
        return None
    black, white = int(found[1]), int(found[2])
    if not 0 < black + white <= 64:
        return None
    return 0 if black == white else 64 - 2 * white if black > white else 2 * black - 64


def final_lead(game: Game) -> int | None:
    """As its `Result` says, or else as its board does."""
    result = game.headers.get("Result", "")
    stated = lead_in(result)
    if stated is None and game.board.is_over():
        played = game.board.final_score()
        return played if _OUTCOMES.get(result, _sign(played)) == _sign(played) else None
    return stated


def outcome(game: Game) -> int | None:
    """1 if Black won, -1 if White did, and 0 for a draw."""
    lead = final_lead(game)
    return _OUTCOMES.get(game.headers.get("Result", "")) if lead is None else _sign(lead)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
