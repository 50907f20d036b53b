"""Lets the library tell an option that was left out from one that was given its default value."""

from typing import Any

import typer


def keep_default(context: typer.Context, option: typer.CallbackParam, value: Any) -> Any:
    """The library knows such a default by its identity, which parsing may not keep."""
    source = context.get_parameter_source(option.name or "")
    return option.default if source and source.name == "DEFAULT" else value
