"""Every message of the source is translated, and the page's types are those of Python."""

import ast
import re

import pytest

from flipstakes._support import languages
from flipstakes._support.wording import _, ngettext
from scripts import page_types, update_locales

CATALOGUES = sorted(languages.FOLDER.glob("*.po"))
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


@pytest.fixture(scope="module")
def messages():
    return {(each.context, each.id) for each in update_locales.template() if each.id}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_catalogue_translates_every_message_and_no_other(path, messages):
    catalogue = [each for each in languages.read_catalogue(path) if each.id]
    translated = {(each.context, each.id) for each in catalogue if languages.translations(each)}
    assert messages ^ translated == set(), "run python -m scripts.update_locales, and translate"


def test_the_extraction_misses_no_phrase(messages):
    """Babel reads tokens, and could pass over a call that stands within another."""
    known, written = {english for _, english in messages}, set()
    for path in update_locales.PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_"):
                written.add(ast.literal_eval(node.args[0]))
    for path in [*update_locales.PACKAGE.rglob("*.js"), *update_locales.PACKAGE.rglob("*.html")]:
        written.update(re.findall(r'\b_\(\s*"([^"]*)"', path.read_text("utf-8")))
    assert len(written) > 500
    assert written - known == set()


@pytest.mark.parametrize("wrong", ["{nom}", "rien", "{name.__class__}", "{name:>9}", "{name"])
def test_a_translation_with_other_placeholders_is_refused(wrong, tmp_path, monkeypatch):
    (tmp_path / "fr.po").write_text(f'{HEADER}msgid "{{name}} to move"\nmsgstr "{wrong}"\n')
    monkeypatch.setenv("FLIPSTAKES_LOCALES", str(tmp_path))
    with pytest.raises(ValueError, match=r"fr\.po, line 4"):
        languages.language("fr")


def test_a_users_catalogue_adds_a_language_with_its_plurals(tmp_path, monkeypatch):
    rule = '"Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
    entry = 'msgid "{count} move"\nmsgid_plural "{count} moves"\n'
    entry += 'msgstr[0] "{count} coup"\nmsgstr[1] "{count} coups"\n'
    (tmp_path / "fr.po").write_text(HEADER[:-1] + rule + entry)
    monkeypatch.setenv("FLIPSTAKES_LOCALES", str(tmp_path))
    word = languages.preferred(["de", "FR-ca"]).word
    counts = [word(ngettext("{count} move", "{count} moves", count)) for count in (0, 2)]
    assert (counts, word(_("Black"))) == (["0 coup", "2 coups"], "Black")


def test_the_pages_types_are_those_of_the_sessions():
    assert page_types.PATH.read_text("utf-8") == page_types.source(), "python -m scripts.page_types"
