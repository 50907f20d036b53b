"""Keeps a comment whole inside formats that have no escapes, or too few."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote, unquote

from flipstakes.othello._notes import Note

_CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028\u2029"
# Only what `escaped` can write is undone, so another program's "100%ACE" stays as it is.
_ESCAPE = re.compile(r"%(?:[01][0-9A-F]|25|3B|5[BD]|7[BDF]|C2%[89][0-9A-F]|E2%80%A[89])")


def escaped(comment: str, reserved: str = "", keep_lines: bool = False) -> str:
    """Control characters and the `reserved` ones, some of `[];{}`, are written as in a URL."""
    comment = _ESCAPE.sub(lambda found: found[0].replace("%", "%25"), comment.strip())
    unsafe = ("(?!\n)" if keep_lines else "") + f"[{_CONTROLS}{re.escape(reserved)}]"
    return re.sub(unsafe, lambda found: quote(found[0]), comment)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: unquote(found[0]), text)


def added(notes: list[Note], said: Mapping[int, Iterable[str]]) -> list[Note]:
    """`said` has the parts of each comment, by its index. A move may have very many."""
    for at, parts in said.items():
        notes[at] = notes[at]._replace(comment=" ".join(filter(None, parts)).strip())
    return notes
