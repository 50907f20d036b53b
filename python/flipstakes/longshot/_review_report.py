"""A review as text and as a page."""

from collections.abc import Sequence
from operator import attrgetter

from flipstakes._support.text import dollars, table
from flipstakes._support.wording import _
from flipstakes.longshot._records import Decision, RollLuck, SeatReview

_LEAST_DOLLARS = 1.0
"""A smaller loss is within what the reviewer itself can miss."""
_MISTAKES_SHOWN, _ROLLS_SHOWN = 10, 5
_NOTE = _(
    "The dollars are the lead over the average rival that a player's decisions gave up.\n"
    "Luck and the error rate, the mean loss of a decision while the game was open, are in\n"
    "hundredths of a win. The review assumes that from each step on, all play like master."
)

Rows = list[list[str]]


def is_costly(decision: Decision) -> bool:
    return decision.dollars >= _LEAST_DOLLARS


def as_text(decisions: list[Decision], rolls: list[RollLuck], seats: list[SeatReview]) -> str:
    parts = [table(_seat_rows(seats))]
    if mistakes := _mistakes(decisions)[:_MISTAKES_SHOWN]:
        rows = _decision_rows(mistakes, seats, in_words=False)
        parts.append(f"The costliest decisions:\n{table(rows, '><<<')}")
    if rolls:
        parts.append(f"The rolls that mattered most:\n{table(_roll_rows(rolls, seats), '><')}")
    return "\n\n".join([*parts, _NOTE])


def as_page(
    decisions: list[Decision],
    rolls: list[RollLuck],
    seats: list[SeatReview],
    win_chances: list[list[float]],
    lang: str,
) -> str:
    from flipstakes._support.pages import render

    mistakes = _mistakes(decisions)
    return render(
        "longshot_review.html",
        lang=lang,
        note=_NOTE,
        seats=seats,
        rolls=rolls,
        chances=win_chances,
        mistakes=mistakes,
        seat_rows=_seat_rows(seats),
        mistake_rows=_decision_rows(mistakes[:_MISTAKES_SHOWN], seats, in_words=True),
        roll_rows=_roll_rows(rolls, seats),
        decision_rows=_decision_rows(decisions, seats, in_words=True),
    )


def _mistakes(decisions: list[Decision]) -> list[Decision]:
    return sorted(filter(is_costly, decisions), key=attrgetter("dollars"), reverse=True)


def _seat_rows(seats: list[SeatReview]) -> Rows:
    rows: Rows = [[_("Player"), _("Given up"), _("Decisions"), _("Error rate"), _("Luck")]]
    for seat in seats:
        rate = f"{100 * seat.error_rate:.1f}"
        rows.append([seat.name, dollars(seat.dollars), str(seat.decisions), rate, _luck(seat.luck)])
    return rows


def _decision_rows(decisions: list[Decision], seats: Sequence[SeatReview], in_words: bool) -> Rows:
    rows: Rows = [[_("Round"), _("Player"), _("Played"), _("Better"), _("Given up")]]
    for each in decisions:
        played, best = (
            (each.text, each.best_text) if in_words else (str(each.action), str(each.best))
        )
        better = "" if each.best == each.action else best
        rows.append([str(each.round), seats[each.seat].name, played, better, dollars(each.dollars)])
    return rows


def _roll_rows(rolls: list[RollLuck], seats: Sequence[SeatReview]) -> Rows:
    largest = sorted(rolls, key=lambda roll: -max(map(abs, roll.luck)))[:_ROLLS_SHOWN]
    rows = [
        [
            str(roll.round),
            _("horse {horse}, move {face}", horse=roll.horse, face=roll.move),
            *map(_luck, roll.luck),
        ]
        for roll in largest
    ]
    return [[_("Round"), _("Roll"), *(seat.name for seat in seats)], *rows]


def _luck(share: float) -> str:
    return f"{100 * share:+z.1f}"
