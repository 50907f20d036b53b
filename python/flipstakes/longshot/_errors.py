"""The errors for what the crate refuses. Each keeps its fact, to be worded again with names."""

from collections.abc import Sequence

from flipstakes._core.longshot import IllegalActionError
from flipstakes._support.wording import Phrase, _, cause_of, joined, pgettext
from flipstakes.longshot._catalogue import Fact, word_fact

# Those of a table that a correction can get wrong. Their English is their key in a table file.
_FIELDS = {
    "cash": pgettext("field", "cash"),
    "bets": pgettext("field", "bets"),
    "bonuses_used": pgettext("field", "bonuses_used"),
    "horses": pgettext("field", "horses"),
    "rival": pgettext("field", "rival"),
    "finished": pgettext("field", "finished"),
    "cards": pgettext("field", "cards"),
}


class FieldError(ValueError):
    """A field of an edition or a table holds what the rules make impossible."""

    field: str
    fact: Fact


class SheetError(FieldError):
    """The field is one of a seat's sheet."""

    seat: int


def illegal_action(step: str, rule: Fact) -> IllegalActionError:
    error = IllegalActionError(f"{step} is not allowed: {word_fact(rule)}")
    error.fact = rule
    return error


def bad_field(seat: int | None, field: str, problem: Fact) -> ValueError:
    if seat is None:
        error = FieldError(_at(field, problem, None))
    else:
        error = SheetError(f"seats[{seat}].{_at(field, problem, None)}")
        error.seat = seat
    error.field, error.fact = field, problem
    return error


def with_names(error: Exception, names: Sequence[str]) -> Phrase:
    """The error's cause, for people who know the seats by name."""
    if isinstance(error, SheetError):
        return _("{name}: {text}", name=names[error.seat], text=_at(error.field, error.fact, names))
    if isinstance(error, IllegalActionError):
        return word_fact(error.fact, names)
    return cause_of(error)


def _at(field: str, problem: Fact, names: Sequence[str] | None) -> Phrase:
    path, text = [_FIELDS.get(key, key) for key in field.split(".")], word_fact(problem, names)
    return _("{name}: {text}", name=joined(path, "."), text=text) if field else text
