"""The sessions of Long Shot, and the typed lines that set up or correct a real table."""

from flipstakes._session.longshot import page_schema, schema, sentences
from flipstakes._session.longshot.box import BoxEditor
from flipstakes._session.longshot.box.schema import BoxDraft
from flipstakes._session.longshot.corrections import CORRECTION_HELP, parse_correction
from flipstakes._session.longshot.openers import RaceOpener, TableOpener
from flipstakes._session.longshot.page import PageSession
from flipstakes._session.longshot.phone import Phone
from flipstakes._session.longshot.race import RaceSession
from flipstakes._session.longshot.seats import MAX_SEATS, distinct_names, fill_seats, mistyped_bots
from flipstakes._session.longshot.session import GAME, LongShotSession
from flipstakes._session.longshot.setup import (
    RACE_QUESTIONS,
    SEAT_EXAMPLE,
    UNDER_WAY_EXAMPLE,
    Answers,
    SeatedGame,
    grid_lines,
    market_hint,
    setup_help,
)

__all__ = [
    "CORRECTION_HELP",
    "GAME",
    "MAX_SEATS",
    "RACE_QUESTIONS",
    "SEAT_EXAMPLE",
    "UNDER_WAY_EXAMPLE",
    "Answers",
    "BoxDraft",
    "BoxEditor",
    "LongShotSession",
    "PageSession",
    "Phone",
    "RaceOpener",
    "RaceSession",
    "SeatedGame",
    "TableOpener",
    "distinct_names",
    "fill_seats",
    "grid_lines",
    "market_hint",
    "mistyped_bots",
    "page_schema",
    "parse_correction",
    "schema",
    "sentences",
    "setup_help",
]
