"""What the rest of Flipstakes may use of Long Shot, and users may not."""

from collections.abc import Sequence

from flipstakes._core.longshot import IllegalActionError, SheetError
from flipstakes.longshot._advice import grouped
from flipstakes.longshot._arguments import RIVAL, seat_names
from flipstakes.longshot._balance import DEFAULT_BOT
from flipstakes.longshot._bots import DEFAULT_PLAYOUTS
from flipstakes.longshot._forecast import as_text as forecast_text
from flipstakes.longshot._notation import parse_cards, parse_marks, parse_numbers, step_kind
from flipstakes.longshot._saved import FORMAT as GAME_FORMAT
from flipstakes.longshot._seating import Participant, Seating, load_seated

__all__ = [
    "DEFAULT_BOT",
    "DEFAULT_PLAYOUTS",
    "GAME_FORMAT",
    "RIVAL",
    "Participant",
    "Seating",
    "forecast_text",
    "grouped",
    "load_seated",
    "parse_cards",
    "parse_marks",
    "parse_numbers",
    "seat_names",
    "step_kind",
    "with_names",
]


def with_names(error: Exception, names: Sequence[str]) -> str:
    """The error's sentence for people who know the seats by name."""
    if isinstance(error, SheetError):
        other = "" if error.other_seat is None else f"{names[error.other_seat]} "
        return f"{names[error.seat]}: {error.field}: {other}{error.problem}"
    if isinstance(error, IllegalActionError) and error.waits_for is not None:
        return f"{names[error.waits_for]} must act before the next roll"
    return str(error)
