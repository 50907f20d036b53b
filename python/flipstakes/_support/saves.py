"""What the saved games of both games have in common: JSON with a version, a field on each line."""

import json
from collections.abc import Mapping
from typing import Any, TypedDict, TypeVar

from flipstakes._support.text import shorten

T = TypeVar("T")

MAX_FILE_BYTES = 32 << 20  # above the longest game with the largest edition, so that all open again


class _Versioned(TypedDict):
    version: int


class Encoded(str):
    """A field's value that is JSON already."""

    __slots__ = ()


def compose(fields: Mapping[str, object]) -> str:
    lines = (
        f"{json.dumps(name)}: {value if isinstance(value, Encoded) else json.dumps(value)}"
        for name, value in fields.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def parsed(text: str | bytes) -> dict[str, Any]:
    """The fields of a JSON object. Any other text is a `ValueError`."""
    try:
        fields = json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(fields, dict):
        raise ValueError("it is not a JSON object")
    return fields


def checked_save(
    fields: Mapping[str, object], format: str, what: str, version: int, kind: type[T]
) -> T:
    """As `checked`, once the file has named its `format`. `what` says in words what that is."""
    if fields.get("format") != format:
        raise ValueError(f"format: it is not a saved {what}")
    return checked(fields, version, kind)


def checked(fields: object, version: int, kind: type[T]) -> T:
    """The fields as `kind`. The version comes first, as a later version may have other fields."""
    if not 1 <= (found := converted(fields, _Versioned)["version"]) <= version:
        known = "version 1" if version == 1 else f"versions 1 to {version}"
        raise ValueError(f"version: this release reads {known}, not {shorten(str(found))}")
    return converted(fields, kind)


def converted(fields: object, kind: type[T]) -> T:
    """Raises a `ValueError` that names the first field that is missing or of the wrong type."""
    import msgspec

    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None
    except UnicodeEncodeError as error:  # JSON can spell half a character, which msgspec refuses
        raise ValueError(f"{shorten(error.object)!a} is not valid text") from None
