"""Brings the catalogues up to date with the source: `python -m scripts.update_locales [CODE]...`.

A code that has no catalogue gets an empty one. It prints how many messages each still lacks.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from flipstakes import longshot
from flipstakes._support.languages import FOLDER, read_catalogue, translations

PACKAGE = FOLDER.parent
_METHODS = [("**.py", "python"), ("**.js", "javascript"), ("templates/*.html", "jinja2")]
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_OPTIONS = {"**.js": {"parse_template_string": True}, "templates/*.html": {"silent": "false"}}


def template() -> Catalog:
    """Every message of the source, with the files that use it."""
    found = Catalog()
    # Left to itself, Babel skips the folders whose names begin with an underscore.
    messages = extract_from_dir(
        PACKAGE, _METHODS, _OPTIONS, _KEYWORDS, directory_filter=lambda folder: True
    )
    for path, _, english, _, context in sorted(messages, key=lambda each: each[:2]):
        found.add(english, locations=[(Path(path).as_posix(), None)], context=context)
    for context, name in _names():
        found.add(name, context=context)
    return found


def _names() -> Iterator[tuple[str, str]]:
    """Those in our data, which `wording.named` looks up."""
    edition, edited = longshot.Edition(), longshot.Edition.from_toml("[money]\nstart = 1")
    kinds = {
        "card": [*(card.name for card in edition.cards), *(f"Blank {n}" for n in range(1, 9))],
        "set": edition.sets,
        "bonus": edition.bonuses,
        "edition": [edition.name, edited.name, edition.solo.name],
        "starting card": [card.name for card in edition.starting_cards],
        "opening": [
            line.partition(" ")[2]
            for line in (PACKAGE / "othello" / "opening-names.txt").read_text("ascii").splitlines()
        ],
    }
    return ((context, name) for context, names in kinds.items() for name in names)


def updated(path: Path, messages: Catalog) -> Catalog:
    """The messages, with the translations that the file has for them."""
    old = read_catalogue(path) if path.exists() else Catalog()
    new = Catalog(
        locale=path.stem,
        header_comment=old.header_comment if path.exists() else "# A translation of Flipstakes.",
        project="Flipstakes",
        version="0",
        msgid_bugs_address="none",
        creation_date=old.creation_date,
        revision_date=old.creation_date,
        last_translator=old.last_translator if path.exists() else "none",
        language_team=path.stem,
        fuzzy=False,
    )
    for message in filter(lambda each: each.id, messages):
        known = old.get(message.id, message.context)
        fresh = new.add(message.id, locations=message.locations, context=message.context)
        fresh.flags = {"fuzzy"} if known and known.fuzzy else set()
        if known and known.pluralizable == message.pluralizable:
            fresh.string = known.string
    return new


def write(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False)


if __name__ == "__main__":
    messages = template()
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in sys.argv[1:])}):
        write(catalogue := updated(path, messages), path)
        missing = sum(not translations(each) for each in catalogue if each.id)
        print(f"{path.name} lacks {missing} of {len(catalogue)} messages")
