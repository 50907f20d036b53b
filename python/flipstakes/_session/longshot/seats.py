"""Who sits at a game, and what they are called."""

from collections.abc import Sequence
from difflib import get_close_matches

from flipstakes._players import parse_player
from flipstakes._players.longshot import BOTS
from flipstakes._session.base import YOU
from flipstakes._session.longshot.sentences import BOT_NAMES
from flipstakes._support.text import printable, shorten
from flipstakes._support.wording import _, joined
from flipstakes.longshot._internal import Participant

MAX_SEATS = 8
MAX_NAME = 20

_DEFAULT_BOT = "master"
_UNNAMED = ("", "You")  # version 1 stored the second for a person who gave no name


def parse_participant(text: str) -> Participant:
    """A match's player is a bot, and any other text is a person's name."""
    first = next(iter(text.lower().split()), "")
    if first not in BOTS and "=" not in text:
        # An ASCII locale passes on the bytes of a UTF-8 name as surrogates.
        return Participant(text.encode(errors="surrogateescape").decode(errors="replace"))
    name = parse_player(text).name
    return Participant("" if name == " ".join(text.split()) else name, text)


def fill_seats(texts: Sequence[str], count: int = 2) -> list[Participant]:
    """At least `count` participants: a person if nobody is named, and bots in the empty seats."""
    named = [parse_participant(text) for text in texts] or [Participant("")]
    return named + [parse_participant(_DEFAULT_BOT)] * (count - len(named))


def distinct_names(seats: Sequence[Participant]) -> list[str]:
    """Fit to show: short, printable, and numbered where they repeat."""
    is_alone = sum(seat.bot is None for seat in seats) == 1
    names = [_name(seat, is_alone) for seat in seats]
    return [
        joined([name, names[: index + 1].count(name)], " ") if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]


def mistyped_bots(names: Sequence[str]) -> list[str]:
    """For the command line: a sentence for each person whose name looks like a bot's."""
    near = ((name, get_close_matches(name.lower(), BOTS, 1, 0.8)) for name in names)
    return [
        f"{n} is seated as a person; did you mean the bot {bots[0]}?" for n, bots in near if bots
    ]


def _name(seat: Participant, is_alone: bool) -> str:
    name = shorten(printable(" ".join(seat.name.split())), MAX_NAME)
    if seat.bot is not None:
        return name or BOT_NAMES.get(next(iter(seat.bot.lower().split()), ""), _("Bot"))
    if name not in _UNNAMED:
        return name
    return YOU if name or is_alone else _("Player")
