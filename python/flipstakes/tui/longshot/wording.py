"""What only the terminal says of Long Shot, full screen and in plain lines alike."""

from collections.abc import Iterable

from flipstakes._session import Undo
from flipstakes._session.longshot import LongShotSession, mistyped_bots
from flipstakes._session.longshot.schema import Entry, Horse, Sheet, TableState


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "none"


def step(entry: Entry) -> str:
    return f"{entry.name}: {entry.text}" if entry.name else entry.text


def ability(horse: Horse) -> str:
    return f"{horse.name}: {horse.text}"


def rules(state: TableState) -> str:
    """For `drawing.prose`."""
    return "\n".join(
        f"{each.term}\t{each.text}" if each.term else each.text for each in state.rules
    )


def bonuses_left(state: TableState, seat: Sheet) -> str:
    left = {b.name: b.boxes - seat.bonuses_used.get(b.name, 0) for b in state.edition.bonuses}
    return listed(
        name.replace("_", " ") + (f" x{count}" if count > 1 else "")
        for name, count in left.items()
        if count
    )


def seat_hints(state: TableState) -> list[str]:
    return mistyped_bots([seat.name for seat in state.seats if seat.is_person])


def undo(session: LongShotSession) -> str:
    """Takes a step back, and says which."""
    log = session.state().log
    session.act(Undo())
    return f"Undone. {step(log[len(session.state().log)])}"
