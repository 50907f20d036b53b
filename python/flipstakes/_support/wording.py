"""Phrases: English text that remembers its template and values, and so can be worded again.

The English is the key of the catalogues in `flipstakes/locales`. Code builds a phrase from facts
and passes it on whole. A view words it last, in its reader's language.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Any, Self, TypeAlias

from flipstakes._support.text import printable

Key: TypeAlias = tuple[str | None, str]
"""A message's context, and its English."""


class Language:
    """`messages` has each translation's plural forms, and `form_for` picks one for a count."""

    def __init__(
        self, code: str, messages: Mapping[Key, Sequence[str]], form_for: Callable[[int], int]
    ) -> None:
        self.code, self.messages, self.form_for = code, messages, form_for

    def translate(self, english: str, context: str | None = None) -> str:
        forms = self.messages.get((context, english))
        return forms[0] if forms else english

    def word(self, value: Any) -> Any:
        """A phrase in this language. Anything else, such as a user's text, stays as it is."""
        return value.worded(self) if isinstance(value, Phrase) else value


ENGLISH = Language("en", {}, lambda count: int(count != 1))


class Phrase(str):
    """As a `str` it is the English. Whatever cuts or formats it gets only that."""

    __slots__ = ("_compose", "_last", "_parts")
    _compose: Callable[..., str]
    _parts: tuple[object, ...]
    _last: tuple[Language, str] | None

    def __new__(cls, compose: Callable[..., str], *parts: object) -> Self:
        """`compose` makes the text from a language and the parts."""
        phrase = str.__new__(cls, compose(ENGLISH, *parts))
        phrase._compose, phrase._parts, phrase._last = compose, parts, None
        return phrase

    def worded(self, language: Language) -> str:
        if language is ENGLISH:
            return str(self)
        if not (last := self._last) or last[0] is not language:
            self._last = last = (language, self._compose(language, *self._parts))
        return last[1]

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self._compose, *self._parts)


def _(template: str, /, **values: object) -> Phrase:
    """`template` is as for `str.format`. Babel finds it only if it is written out in the call."""
    return Phrase(_fill, None, template, values)


def pgettext(context: str, template: str, /, **values: object) -> Phrase:
    """For English that has other meanings too."""
    return Phrase(_fill, context, template, values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Phrase:
    """Both templates may use `{count}`."""
    return Phrase(_fill_plural, singular, plural, count, values)


def N_(template: str) -> str:  # noqa: N802 (gettext's name for it)
    """Marks a template for the catalogue. `filled` makes its phrase later."""
    return template


def filled(template: str, values: Mapping[str, object]) -> Phrase:
    return Phrase(_fill, None, template, values)


def named(kind: str, name: str) -> Phrase:
    """A name from our data, such as a card's. One that the catalogue lacks stays as it is."""
    return Phrase(_name, kind, name)


def joined(items: Iterable[object], separator: str) -> Phrase:
    """With a separator that is the same in every language."""
    return Phrase(_join, separator, tuple(items))


def folded(template: str, names: tuple[str, str], items: Iterable[object]) -> Phrase:
    """Any number of items, joined two at a time by a template that has these two `names`."""
    return Phrase(_fold, template, names, tuple(items))


def listed(items: Iterable[object]) -> Phrase:
    return folded(N_("{items}, {item}"), ("items", "item"), items)


def listed_with_and(items: Iterable[object]) -> Phrase:
    *first, last = [*items] or [""]
    return _("{items} and {last}", items=listed(first), last=last) if first else listed([last])


def paragraph(*sentences: str | None) -> Phrase:
    """Those that are empty are left out."""
    return folded(N_("{sentences} {sentence}"), ("sentences", "sentence"), filter(None, sentences))


def capitalised(text: str) -> Phrase:
    """A square or a cell that begins it keeps its case."""
    return Phrase(_capitalise, text)


def sentence(text: str) -> Phrase:
    """With a capital and a full stop."""
    return Phrase(_complete, text)


def escaped(text: str) -> Phrase:
    """As `printable`, for a phrase that may hold a user's text."""
    return Phrase(_escape, text)


def untranslated(english: str) -> Phrase:
    """Other languages say that they quote it."""
    return pgettext("an error that is not translated", "{english}", english=english)


def cause_of(error: BaseException) -> Phrase:
    """An error's phrase. Other errors, such as those of a damaged file, have only English."""
    if error.args and isinstance(error.args[0], Phrase):
        return error.args[0]
    return untranslated(str(error).encode(errors="replace").decode() or type(error).__name__)


def in_english(data: Any) -> Any:
    """Dicts and lists with a plain `str` for each phrase, as some serialisers take no other."""
    if isinstance(data, dict):
        return {key: in_english(value) for key, value in data.items()}
    return list(map(in_english, data)) if isinstance(data, list) else ENGLISH.word(data)


def _fill(
    language: Language, context: str | None, template: str, values: Mapping[str, object]
) -> str:
    if language is ENGLISH:
        return template.format_map(values)
    worded = {name: language.word(value) for name, value in values.items()}
    return language.translate(template, context).format_map(worded)


def _fill_plural(
    language: Language, singular: str, plural: str, count: int, values: Mapping[str, object]
) -> str:
    forms = language.messages.get((None, singular))
    template = forms[language.form_for(count)] if forms else singular if count == 1 else plural
    return template.format(count=count, **{n: language.word(v) for n, v in values.items()})


def _name(language: Language, kind: str, name: str) -> str:
    return language.translate(name, kind)


def _join(language: Language, separator: str, items: Sequence[object]) -> str:
    return separator.join(str(language.word(each)) for each in items)


def _fold(language: Language, template: str, names: Sequence[str], items: Sequence[object]) -> str:
    template, texts = language.translate(template), [str(language.word(each)) for each in items]
    return reduce(lambda a, b: template.format_map({names[0]: a, names[1]: b}), texts or [""])


def _escape(language: Language, text: str) -> str:
    return printable(language.word(text))


def _capitalise(language: Language, text: str) -> str:
    words: str = language.word(text)
    return words if words[1:2].isdigit() else words[:1].upper() + words[1:]


def _complete(language: Language, text: str) -> str:
    words = _capitalise(language, text)
    is_complete = words.endswith((".", "?", "!", "\N{IDEOGRAPHIC FULL STOP}"))
    return words if is_complete else language.translate(N_("{sentence}.")).format(sentence=words)
