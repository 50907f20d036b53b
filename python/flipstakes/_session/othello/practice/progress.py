"""What a person has practised, and when each thing that was missed comes back."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from flipstakes._session.autosave import folder
from flipstakes._session.othello.practice.exercise import Exercise
from flipstakes._support.files import error_context, read_text, write_text
from flipstakes._support.locks import Claim
from flipstakes._support.saves import checked_save, parsed
from flipstakes._support.text import printable
from flipstakes._support.wording import _, cause_of

FORMAT, VERSION = "flipstakes-othello-progress", 1

_MAX_BYTES = 256 << 20
_FIRST_WAIT = timedelta(minutes=10)
_Time = Annotated[datetime, msgspec.Meta(tz=True)]


class Memory(msgspec.Struct):
    """How well an exercise is remembered, in the terms of FSRS."""

    due: _Time
    stage: Literal["learning", "review", "relearning"]
    stability: Annotated[float, msgspec.Meta(gt=0, le=1e9)]
    difficulty: Annotated[float, msgspec.Meta(ge=1, le=10)]


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    exercise: Exercise
    last: _Time
    solved: int = 0
    missed: int = 0
    memory: Memory | None = None
    """Only what was once missed comes back."""


class _File(msgspec.Struct):
    entries: list[Entry]


class Result(NamedTuple):
    exercise: Exercise
    outcome: Literal["solved", "missed", "dropped"]
    time: datetime


_checked: tuple[str | None, Mapping[str, Entry]] = (None, {})
"""The text that was last read or written, and its entries, which take long to check again."""


def path() -> Path:
    return folder("othello-progress.json")


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def read() -> Mapping[str, Entry]:
    """By each exercise's key. A file that is damaged raises `ValueError`."""
    global _checked
    try:
        text, (known, entries) = read_text(path(), _MAX_BYTES), _checked
        if text != known:
            _checked = text, (entries := _entries(text))
    except FileNotFoundError:
        return {}
    except ValueError as error:
        refusal = _(
            "Your progress cannot be read, so it is left as it is. Mend or move {path}: {cause}",
            path=printable(str(path())),
            cause=cause_of(error),
        )
        raise ValueError(refusal) from None
    return entries


def record(results: Iterable[Result]) -> None:
    """Reads the file again under a lock, as another tab or server may have added to it."""
    global _checked
    path().parent.mkdir(parents=True, exist_ok=True)
    with Claim(path(), wait=True):
        entries = dict(read())
        for result in results:
            key = result.exercise.key
            entries[key] = _after(entries.get(key, Entry(result.exercise, result.time)), result)
        lines = b",\n".join(map(msgspec.json.encode, entries.values())).decode()
        head = f'"format": "{FORMAT}", "version": {VERSION}'
        write_text(path(), text := f'{{{head}, "entries": [\n{lines}\n]}}\n')
        _checked = text, entries


def coming_back(entries: Iterable[Entry]) -> list[tuple[datetime, Exercise]]:
    """The soonest first."""
    found = ((each.memory.due, each.exercise) for each in entries if each.memory)
    return sorted(found, key=lambda each: each[0])


def _entries(text: str) -> dict[str, Entry]:
    entries = checked_save(parsed(text), FORMAT, "file of progress", VERSION, _File).entries
    for at, entry in enumerate(entries):
        if entry.memory:
            with error_context(f"entries[{at}]"):
                entry.exercise.start()
    return {entry.exercise.key: entry for entry in entries}


def _after(entry: Entry, result: Result) -> Entry:
    exercise, outcome, time = result
    if outcome == "dropped":
        return replace(entry, memory=None)
    memory, is_solved = entry.memory, outcome == "solved"
    if exercise.kind != "lesson" and (memory or not is_solved):
        memory = _remembered(entry, is_solved, max(time, entry.last))
    return Entry(exercise, time, entry.solved + is_solved, entry.missed + (not is_solved), memory)


def _remembered(entry: Entry, is_solved: bool, time: datetime) -> Memory:
    from fsrs import Card, Rating, Scheduler, State

    stages: dict[Literal["learning", "review", "relearning"], State] = {
        "learning": State.Learning,
        "review": State.Review,
        "relearning": State.Relearning,
    }
    card = Card(card_id=0)
    if old := entry.memory:
        step = None if old.stage == "review" else 0
        last = entry.last.astimezone(UTC)
        card = Card(0, stages[old.stage], step, old.stability, old.difficulty, old.due, last)
    steps = [_FIRST_WAIT]
    scheduler = Scheduler(learning_steps=steps, relearning_steps=steps, enable_fuzzing=False)
    rating = Rating.Good if is_solved else Rating.Again
    card = scheduler.review_card(card, rating, time.astimezone(UTC))[0]
    stage = next(name for name, state in stages.items() if state == card.state)
    assert card.stability is not None
    assert card.difficulty is not None
    return Memory(card.due, stage, card.stability, card.difficulty)
