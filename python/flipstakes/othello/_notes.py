"""What a record says of a single move."""

import math
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from flipstakes._support.arguments import instance, instances, real_number
from flipstakes.othello._vocabulary import PASS

_MOST_NOTES = 1001


class Note(NamedTuple):
    """What a record says of one move: a `comment`, a `score`, and the `seconds` that it took.

    The score is in discs, for the side that made the move.
    """

    comment: str = ""
    score: float | None = None
    seconds: float | None = None


Note.__module__ = "flipstakes.othello"
NO_NOTE = Note()


def checked_notes(notes: Iterable[Note], *counts: int) -> list[Note]:
    """There must be as many as one of `counts`."""
    listed = list(islice(instances("notes", notes, Note), _MOST_NOTES))
    if len(listed) not in counts:
        raise ValueError(f"notes must have a Note for each of the {counts[0]} moves")
    for note in listed:
        if note is not NO_NOTE:
            instance("the comment of a note", note.comment, str)
            for name, number in (("score", note.score), ("seconds", note.seconds)):
                real_number(f"the {name} of a note", 0 if number is None else number, -1e15, 1e15)
    return listed


def aligned(given: bytes, notes: Iterable[Note], moves: bytes) -> list[Note]:
    """The notes of the `given` moves, spread over `moves`, in which every pass is put in."""
    spread = [NO_NOTE] * len(moves)
    at = 0
    for move, note in zip(given, notes, strict=True):
        at += at < len(moves) and move != PASS and moves[at] == PASS
        if at < len(moves):
            spread[at] = note
        elif note.comment and spread:  # it stands on a pass after the end of the game
            spread[-1] = spread[-1]._replace(comment=f"{spread[-1].comment} {note.comment}".strip())
        at += 1
    return spread


def number_in(text: str) -> float | None:
    """A score or a time as a file writes it, or None if it is missing or no number."""
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) and abs(number) <= 1e15 else None


def seconds_in(text: str) -> float | None:
    """Reads `[[hours:]minutes:]seconds`."""
    parts = [number_in(part) for part in reversed(text.partition(",")[0].split(":"))]
    if len(parts) > 3 or None in parts:
        return None
    return number_in(str(sum((part or 0) * 60**power for power, part in enumerate(parts))))
