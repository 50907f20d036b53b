"""What the saved files of both games have in common: JSON with a version, a field on each line."""

import json
from collections.abc import Mapping
from typing import Any

from flipstakes._support.text import shorten

MAX_FILE_BYTES = 4 << 20

_KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def compose(fields: Mapping[str, object]) -> str:
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def field(fields: Mapping[str, Any], name: str, kind: type) -> Any:
    if type(fields.get(name)) is not kind:
        raise ValueError(f"{name}: it is missing, or is not {_KINDS[kind]}")
    return fields[name]


def check_version(fields: Mapping[str, Any], known: int) -> None:
    if (version := field(fields, "version", int)) != known:
        raise ValueError(
            f"version: this release reads version {known}, not {shorten(str(version))}"
        )
