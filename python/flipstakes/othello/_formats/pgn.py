"""PGN as Othello sites and programs use it: tags, then numbered moves with Black's first."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import starmap

from flipstakes._core.othello import Board, plain_tags
from flipstakes._support.text import shorten
from flipstakes.othello._formats import boards, headers, movetext, pasted
from flipstakes.othello._formats.entries import (
    ANTI,
    MAX_TREE,
    TREE_TOO_LONG,
    Entry,
    parse_each,
    refuse_size,
)
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game, has_variations, notes_of
from flipstakes.othello._nodes import Node
from flipstakes.othello._vocabulary import Color

_NAME = r"\w[\w .+#=:/-]{0,60}?"
_BEGINNING = re.compile(rf"""^[ \t]*+\[[ \t]*+{_NAME}(?:[\s:=]*+["“]|[ \t]++')""", re.M)
# With no tags, only a comment or a variation tells it from a numbered transcript.
_BARE_MOVETEXT = re.compile(r"\s*+1\.[^\n{(]*+(?:\{|\(\s*+\d++\.)")
_TAG = re.compile(rf'\[\s*+({_NAME})[\s:=]*+"((?:[^"\\]++|\\.)*+)"\s*+\]\s*+')
# Most files hold only the usual forms, which are taken a game at a time.
_GAME_OR_LINE = re.compile(
    r'\[Event "[^"\\\n]*+"\]\n(?:\[(?!(?i:event) )\w{1,60}+ "[^"\\\n]*+"\]\n)*+'
    r'\n*+1\.[a-h\d .\n/*-]*+(?<=\n)(?=\[Event ")|.*\n',
    re.ASCII,
)
# A tag that fills its line may have bare quotes inside it, other quotes, or none.
_LOOSE_TAG = re.compile(
    rf"""\[\s*+(?:({_NAME})[\s:=]*+["“'](.*)["”']|([^\W\d][\w-]*+):?\s++([^"\]]*+))\s*+\]"""
)
_ESCAPE = re.compile(r'\\([\\"])')
_START = Board()
_SET_UP = ("fen", "setup")
_SIZE = re.compile(r"\b(\d+) ?x ?\d+\b")


def recognises(source: Source) -> bool:
    return bool(_BEGINNING.search(source.head_text) or _BARE_MOVETEXT.match(source.head_text))


def read(source: Source) -> Iterator[Entry]:
    return parse_each(_games(source.lines(_GAME_OR_LINE)), parse)


def parse(text: str) -> Game:
    tags, rest = plain_tags(text)
    rest = "\n" * len(tags) + rest  # so that an error can count its line
    if "[" in rest:
        lines = rest.split("\n")
        rest = "\n".join(_take_tags(n, tags) if n[:1] == "[" and _is_tag(n) else n for n in lines)
    known = headers.tidy(tags)
    if _may_name_a_variant(*known):
        _check_variant(known)
    known.pop("SetUp", None)
    start = boards.from_fen(known.pop("FEN")) if "FEN" in known else _START
    game, opening_words, result = movetext.parse(rest, start)
    if (result := known.get("Result", result)) not in ("", "*"):
        known["Result"] = result.replace(":", "-") if movetext.OUTCOME.match(result) else result
    if opening_words:
        known["Comment"] = f"{known.get('Comment', '')} {opening_words}".strip()
    game.headers = known
    return game


def compose(game: Game) -> str:
    given = {name: value for name, value in game.headers.items() if name.lower() not in _SET_UP}
    start = {} if game.start == _START else {"SetUp": "1", "FEN": boards.to_fen(game.start)}
    tags = "".join(starmap(_tag, {"Event": "?", **given, **start}.items()))
    result = game.headers.get("Result", "")
    result = result if movetext.OUTCOME.match(result) else "*"
    is_whites = game.start.turn == Color.WHITE
    if has_variations(game):
        tree = movetext.rows(Node.of(game).children[0], int(is_whites))
        return "\n".join([tags, *tree, result, "", ""])
    names = list(map(movetext.NAMES.__getitem__, game._moves))
    for at, note in enumerate(notes := notes_of(game)):
        names[at] += movetext.note_text(note)
    if is_whites and names:
        names.insert(0, "...")
    return f"{tags}\n{_layout(len(names), 1 if notes else 8) % (*names, result)}\n\n"


@lru_cache(maxsize=256)
def _layout(moves: int, width: int) -> str:
    """A `%s` for each move and for the result, with `width` pairs in a row."""
    pairs = [f"{at // 2 + 1}.{' %s' * min(moves - at, 2)}" for at in range(0, moves, 2)] + ["%s"]
    return "\n".join(" ".join(pairs[at : at + width]) for at in range(0, len(pairs), width))


def _games(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str | ValueError]]:
    """A game ends at the first tag after its moves, or at a second `Event`."""
    parts: list[str] = []
    first = last = size = 0
    has_moves = has_event = False
    for number, line in lines:
        if "\n" in line:  # a whole game
            if parts:
                yield first, "\n".join(parts)
                parts, size, has_moves, has_event = [], 0, False, False
            yield number, line
            continue
        if not (line := line.strip(" \t\x1a\xa0")) or line.startswith("```"):
            continue
        is_tag = line[0] == "[" and _is_tag(line)
        is_event = is_tag and line[:7].lower() == "[event "
        if is_tag and (has_moves or (is_event and has_event)):
            yield first, "\n".join(parts)
            parts, size, has_moves, has_event = [], 0, False, False
        is_outside = not parts or (line[0] not in "0123456789[{;" and _has_ended(parts))
        if is_outside and not is_tag and not pasted.looks_like_moves(line):
            pasted.leave_out(number, line)  # a title, or a sentence after the game
            continue
        if not parts:
            first = number
        elif number > last + 1:  # so that an error in a variation can count its line
            parts[-1] += "\n" * (number - last - 1)
        parts.append(line)
        last = number
        has_event |= is_event
        has_moves |= line[0] not in "[%;" or (is_tag and bool(_TAG.match(line)) and line[-1] != "]")
        if (size := size + len(line)) > MAX_TREE:
            raise ValueError(f"the game at line {first}: {TREE_TOO_LONG}")
    if parts:
        yield first, "\n".join(parts)


def _has_ended(lines: list[str]) -> bool:
    """Whether they end in a result that is no part of a comment."""
    if not movetext.OUTCOME.search(lines[-1], max(0, len(lines[-1]) - 7)):
        return False
    last = next((line for line in reversed(lines[-200:]) if "{" in line or "}" in line), "")
    return last.rfind("{") <= last.rfind("}")


def _is_tag(line: str) -> bool:
    return bool(_BEGINNING.match(line) or _LOOSE_TAG.fullmatch(line))


def _take_tags(line: str, tags: list[tuple[str, str]]) -> str:
    """Adds the tags that begin `line` to `tags`, and returns the rest of it."""
    position = 0
    while found := _TAG.match(line, position):
        tags.append((found[1], _ESCAPE.sub(r"\1", found[2]) if "\\" in found[2] else found[2]))
        position = found.end()
    if not position:
        if not (found := _LOOSE_TAG.fullmatch(line)):
            raise ValueError(f'{shorten(line)!r} is not a tag such as [Black "Name"]')
        tags.append((found[1] or found[3], found[2] or found[4] or ""))
        return ""
    return line[position:]


@lru_cache(maxsize=64)
def _may_name_a_variant(*names: str) -> bool:
    return any(
        name.lower() in ("variant", "gametype", "rules", "boardsize", "size") for name in names
    )


def _check_variant(tags: dict[str, str]) -> None:
    lowered = {name.lower(): value.lower() for name, value in tags.items()}
    variant = " ".join(lowered.get(name, "") for name in ("variant", "gametype", "rules"))
    if re.search(r"anti|mis[eè]re|\breversed?\b", variant):
        raise ValueError(ANTI)
    stated = lowered.get("boardsize") or lowered.get("size") or "8"
    for size in [*_SIZE.findall(variant), stated.partition("x")[0].strip()]:
        if size != "8":
            refuse_size(size)


@lru_cache(maxsize=1 << 12)
def _tag(name: str, value: str) -> str:
    """Its line, unless PGN cannot spell the name."""
    if not re.fullmatch(r"\w[\w+#-]{0,60}", name, re.ASCII):
        return ""
    escaped = headers.one_line(value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]\n'
