"""Reads what was typed into a field. Whether the value makes a game is for the rules to say."""

import re
import unicodedata

from flipstakes._session.longshot.box.schema import Kind
from flipstakes._support.wording import _

_LONGEST_NAME = 60
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def value_of(kind: Kind, text: str) -> object:
    """A `ValueError` says what the field takes. An empty `optional` is None."""
    # An input method types wide digits and commas.
    plain = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").replace("$", " ")
    words = re.findall(r"[^\s,;\N{IDEOGRAPHIC COMMA}]+", plain)
    match kind:
        case "text":
            if not 1 <= len(name := text.strip()) <= _LONGEST_NAME or _CONTROL.search(name):
                raise ValueError(_("a name is 1 to {most} characters", most=_LONGEST_NAME))
            return name
        case "cells":
            return words
        case "horses":
            return sorted({_horse(word) for word in words})
        case "faces":
            if min(faces := list(map(whole_number, words)), default=0) < 1:
                raise ValueError(_("every face must move 1 or more, or a race might never end"))
            return faces
        case "horse":
            return _horse(plain)
    return None if kind == "optional" and not words else whole_number(plain)


def whole_number(text: str) -> int:
    if not re.fullmatch(r"\s*-?[0-9]{1,9}\s*", text):
        raise ValueError(_("this takes a whole number"))
    return int(text)


def _horse(text: str) -> int:
    if not 1 <= (horse := whole_number(text)) <= 8:
        raise ValueError(_("must be from {low} to {high}, not {value}", low=1, high=8, value=horse))
    return horse
