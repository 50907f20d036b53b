"""The option that chooses the language of a page."""

from typing import Annotated

import typer


def _known(code: str | None) -> str | None:
    from flipstakes._support.languages import language

    return None if code is None else language(code).code


Lang = Annotated[
    str | None,
    typer.Option(
        "--lang", metavar="CODE", callback=_known, help="The page's language: en, ja or ko."
    ),
]
