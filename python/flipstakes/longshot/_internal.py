"""What the rest of Flipstakes may use of Long Shot, and users may not."""

from flipstakes.longshot._abilities import word_abilities
from flipstakes.longshot._advice import alternatives, grouped
from flipstakes.longshot._arguments import RIVAL, seat_names
from flipstakes.longshot._attempt import last_decision
from flipstakes.longshot._balance import DEFAULT_BOT
from flipstakes.longshot._bots import DEFAULT_PLAYOUTS, PERSON, assumption, short_name
from flipstakes.longshot._catalogue import word_fact
from flipstakes.longshot._errors import FieldError, with_names
from flipstakes.longshot._forecast import as_text as forecast_text
from flipstakes.longshot._game import DIFFICULTIES, judge, log_from, reward
from flipstakes.longshot._notation import parse_cards, parse_marks, parse_numbers, step_kind
from flipstakes.longshot._review_report import is_costly
from flipstakes.longshot._saved import FORMAT as GAME_FORMAT
from flipstakes.longshot._seating import Participant, Seating, load_seated

__all__ = [
    "DEFAULT_BOT",
    "DEFAULT_PLAYOUTS",
    "DIFFICULTIES",
    "GAME_FORMAT",
    "PERSON",
    "RIVAL",
    "FieldError",
    "Participant",
    "Seating",
    "alternatives",
    "assumption",
    "forecast_text",
    "grouped",
    "is_costly",
    "judge",
    "last_decision",
    "load_seated",
    "log_from",
    "parse_cards",
    "parse_marks",
    "parse_numbers",
    "reward",
    "seat_names",
    "short_name",
    "step_kind",
    "with_names",
    "word_abilities",
    "word_fact",
]
