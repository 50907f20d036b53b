"""A language that puts every letter of every phrase in a circle. A plain one was never worded."""

import re
import string

from flipstakes._support import languages
from scripts import update_locales

CODE = "qaa"  # set aside for private use
UNMARKED_TEXT = """() => {
    const texts = [document.title];
    const names = ["aria-label", "aria-description", "title", "placeholder", "alt"];
    for (const each of document.body.querySelectorAll("*")) {
        if (each.closest("script, noscript, time, kbd, code, .files, .language option")) continue;
        texts.push(...names.map((name) => each.getAttribute(name) ?? ""));
        for (const node of each.childNodes) if (node instanceof Text) texts.push(node.data);
    }
    return texts.join("\\n");
}"""

_CIRCLED = {ord(letter): 0x24D0 + ord(letter.lower()) - ord("a") for letter in string.ascii_letters}
_PROPER_NAMES = {"Flipstakes", "PGN", "SGF", "GGF"}


def made_up(folder, monkeypatch):
    """Adds the language as a user would, for this process and those that it starts."""
    path = folder / f"{CODE}.po"
    catalogue = update_locales.updated(path, update_locales.template())
    for message in filter(lambda each: each.id, catalogue):
        message.string = (
            tuple(map(_mark, message.id)) if message.pluralizable else _mark(message.id)
        )
    update_locales.write(catalogue, path)
    monkeypatch.setenv("FLIPSTAKES_LOCALES", str(folder))
    return languages.language(CODE)


def unmarked(text, users_words):
    words = re.findall("[A-Za-z]+", re.sub("[a-h][1-8]", " ", text))
    return sorted(set(words) - _PROPER_NAMES - set(users_words))


def _mark(english):
    parts = re.split(r"(\{.*?\})", english)
    return "".join(part if part.startswith("{") else part.translate(_CIRCLED) for part in parts)
