"""Finds and reads the catalogues: one gettext file for each language but English."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any

from flipstakes._support.text import shorten
from flipstakes._support.wording import ENGLISH, Key, Language

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

FOLDER = Path(__file__).parents[1] / "locales"
_COUNTS = 200  # plural rules repeat every hundred


def codes() -> list[str]:
    return [ENGLISH.code, *sorted(_files().keys() - {ENGLISH.code})]


def language(code: str) -> Language:
    """`code` is such as `ko`, in any case. A region that has no catalogue is passed over."""
    if not (found := _nearest(code)):
        raise ValueError(f"the languages are {', '.join(codes())}, not {shorten(code, 20)!r}")
    return ENGLISH if found == ENGLISH.code else _load(found, _files()[found])


def preferred(wishes: Iterable[str]) -> Language:
    """The first of them that we have, or else English."""
    return language(next(filter(None, map(_nearest, wishes)), ENGLISH.code))


def for_scripts(language: Language, sources: Iterable[str]) -> dict[str, Any]:
    """What `templates/shared/words.js` takes: the messages that occur in these scripts."""
    text = "".join(sources)
    return {
        "code": language.code,
        "messages": {
            english if context is None else f"{context}\x04{english}": forms
            for (context, english), forms in language.messages.items()
            if english in text
        },
        "forms": [language.form_for(count) for count in range(_COUNTS)],
    }


def read_catalogue(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        with path.open("rb") as file:
            return read_po(file, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise ValueError(f"{path}: {error}") from None


def translations(message: "Message") -> list[str]:
    """Its plural forms, or none if any is missing. Each must have the English's placeholders."""
    english = message.id if isinstance(message.id, str) else message.id[-1]
    forms = [message.string] if isinstance(message.string, str) else [*(message.string or ())]
    if message.fuzzy or not all(forms):
        return []
    for form in forms:
        if _placeholders(form) != _placeholders(english):
            raise ValueError(f"{form!r} must have the same placeholders as {english!r}")
    return forms


def _placeholders(template: str) -> set[tuple[str, str | None, str | None]]:
    fields = Formatter().parse(template)
    return {(name, spec, conversion) for _, name, spec, conversion in fields if name is not None}


def _files() -> dict[str, Path]:
    return _files_with(os.environ.get("FLIPSTAKES_LOCALES"))


@cache
def _files_with(own: str | None) -> dict[str, Path]:
    """A user's own catalogues go before ours."""
    folders = [FOLDER, Path(own)] if own else [FOLDER]
    return {path.stem.replace("_", "-"): path for each in folders for path in each.glob("*.po")}


def _nearest(code: str) -> str | None:
    known, wanted = {each.lower(): each for each in codes()}, code.lower().replace("_", "-")
    return known.get(wanted) or known.get(wanted.partition("-")[0])


@cache
def _load(code: str, path: Path) -> Language:
    from gettext import c2py

    catalogue, messages = read_catalogue(path), dict[Key, list[str]]()
    for message in catalogue:
        english = message.id if isinstance(message.id, str) else message.id[0]
        try:
            if english and (forms := translations(message)):
                messages[message.context, english] = forms
        except ValueError as error:
            raise ValueError(f"{path}, line {message.lineno}: {error}") from None
    return Language(code, messages, c2py(catalogue.plural_expr))
