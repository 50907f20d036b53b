"""A session of Long Shot, and the questions that set one up from a real table."""

from flipstakes._players.longshot import BOTS
from flipstakes._session.longshot import sentences
from flipstakes._session.longshot.analysed import AnalysedSession
from flipstakes._session.longshot.corrections import CORRECTION_HELP
from flipstakes._session.longshot.menu import Choice, Key, Menu
from flipstakes._session.longshot.race import RACES, RaceSession
from flipstakes._session.longshot.session import (
    GAME,
    LongShotSession,
    Step,
    distinct_names,
    fill_seats,
)
from flipstakes._session.longshot.setup import (
    MAX_SEATS,
    RACE_QUESTIONS,
    SEAT_EXAMPLE,
    UNDER_WAY_EXAMPLE,
    Answers,
    Table,
    grid_lines,
    market_hint,
    setup_help,
)
from flipstakes.longshot._internal import grouped

__all__ = [
    "BOTS",
    "CORRECTION_HELP",
    "GAME",
    "MAX_SEATS",
    "RACES",
    "RACE_QUESTIONS",
    "SEAT_EXAMPLE",
    "UNDER_WAY_EXAMPLE",
    "AnalysedSession",
    "Answers",
    "Choice",
    "Key",
    "LongShotSession",
    "Menu",
    "RaceSession",
    "Step",
    "Table",
    "distinct_names",
    "fill_seats",
    "grid_lines",
    "grouped",
    "market_hint",
    "sentences",
    "setup_help",
]
