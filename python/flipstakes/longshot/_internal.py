"""What the rest of Flipstakes may use of Long Shot, and users may not."""

import re
from collections.abc import Sequence

from flipstakes.longshot._notation import parse_cards, parse_marks, parse_numbers
from flipstakes.longshot._seating import Participant, Seating

__all__ = ["Participant", "Seating", "parse_cards", "parse_marks", "parse_numbers", "with_names"]


def with_names(error: Exception, names: Sequence[str]) -> str:
    text = re.sub(r"seats\[(\d)\]\.?", lambda at: f"{names[int(at[1])]}: ", str(error))
    return re.sub(r"\bseat ([0-7])\b", lambda found: names[int(found[1]) % len(names)], text)
