"""A session of Long Shot, and the questions that set one up from a real table."""

from flipstakes._session.longshot.session import GAME, LongShotSession, Step, fill_seats
from flipstakes._session.longshot.setup import (
    MAX_SEATS,
    RACE_QUESTIONS,
    SEAT_EXAMPLE,
    UNDER_WAY_EXAMPLE,
    Answers,
    Table,
    grid_lines,
    market_hint,
)

__all__ = [
    "GAME",
    "MAX_SEATS",
    "RACE_QUESTIONS",
    "SEAT_EXAMPLE",
    "UNDER_WAY_EXAMPLE",
    "Answers",
    "LongShotSession",
    "Step",
    "Table",
    "fill_seats",
    "grid_lines",
    "market_hint",
]
