"""PGN as Othello sites and programs use it: tags, then numbered moves with Black's first."""

import re
from collections.abc import Iterable, Iterator

from flipstakes._core.othello import Board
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
from flipstakes.othello._vocabulary import PASS, Color

_NAME = r"\w[\w .+#=:/-]{0,60}?"
_BEGINNING = re.compile(rf"""^[ \t]*+\[[ \t]*+{_NAME}(?:[\s:=]*+["“]|[ \t]++')""", re.M)
# With no tags, only a comment or a variation tells it from a numbered transcript.
_BARE_MOVETEXT = re.compile(r"\s*+1\.[^\n{(]*+(?:\{|\(\s*+\d++\.)")
_TAG = re.compile(rf'\[\s*+({_NAME})[\s:=]*+"((?:[^"\\]++|\\.)*+)"\s*+\]\s*+')
_PLAIN_TAG = re.compile(r'\[(\w{1,60}+) "([^"\\]*+)"\]')  # the usual form, in half the time
# A tag that fills its line may have bare quotes inside it, other quotes, or none.
_LOOSE_TAG = re.compile(
    rf"""\[\s*+(?:({_NAME})[\s:=]*+["“'](.*)["”']|([^\W\d][\w-]*+):?\s++([^"\]]*+))\s*+\]"""
)
_ESCAPE = re.compile(r'\\([\\"])')
_SIZE = re.compile(r"\b(\d+) ?x ?\d+\b")


def recognises(source: Source) -> bool:
    return bool(_BEGINNING.search(source.head_text) or _BARE_MOVETEXT.match(source.head_text))


def read(source: Source) -> Iterator[Entry]:
    return parse_each(_games(source.lines()), parse)


def parse(text: str) -> Game:
    tags: list[tuple[str, str]] = []
    rest: list[str] = []
    for line in text.split("\n"):
        if line[:1] != "[":
            rest.append(line)
        elif plain := _PLAIN_TAG.fullmatch(line):
            tags.append((plain[1], plain[2]))
            rest.append("")
        else:
            rest.append(_take_tags(line, tags) if _is_tag(line) else line)
    known = headers.tidy(tags)
    _check_variant(known)
    known.pop("SetUp", None)
    start = boards.from_fen(known.pop("FEN")) if "FEN" in known else Board()
    game, opening_words, result = movetext.parse("\n".join(rest), start)
    if (result := known.get("Result", result)) not in ("", "*"):
        known["Result"] = result.replace(":", "-") if movetext.OUTCOME.match(result) else result
    if opening_words:
        known["Comment"] = f"{known.get('Comment', '')} {opening_words}".strip()
    game.headers = known
    return game


def compose(game: Game) -> str:
    tags = {"Event": "?"} | game.headers
    tags = {
        name: value
        for name, value in tags.items()
        if re.fullmatch(r"\w[\w+#-]{0,60}", name, re.ASCII) and name.lower() not in ("fen", "setup")
    }
    if game.start != Board():
        tags |= {"SetUp": "1", "FEN": boards.to_fen(game.start)}
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    result = game.headers.get("Result", "")
    result = result if movetext.OUTCOME.match(result) else "*"
    if has_variations(game):
        tree = movetext.rows(Node.of(game).children[0], int(game.start.turn == Color.WHITE))
        return "\n".join([*lines, "", *tree, result, "", ""])
    names = ["--" if move == PASS else str(move) for move in game.moves]
    for at, note in enumerate(notes := notes_of(game)):
        names[at] += movetext.note_text(note)
    if game.start.turn == Color.WHITE and names:
        names.insert(0, "...")
    pairs = [f"{at // 2 + 1}. {' '.join(names[at : at + 2])}" for at in range(0, len(names), 2)]
    pairs.append(result)
    width = 1 if notes else 8
    rows = (" ".join(pairs[at : at + width]) for at in range(0, len(pairs), width))
    return "\n".join([*lines, "", *rows, "", ""])


def _games(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str | ValueError]]:
    """A game ends at the first tag after its moves, or at a second `Event`."""
    parts: list[str] = []
    first = last = size = 0
    has_moves = has_event = False
    for number, line in lines:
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


def _check_variant(tags: dict[str, str]) -> None:
    lowered = {name.lower(): value.lower() for name, value in tags.items()}
    variant = " ".join(lowered.get(name, "") for name in ("variant", "gametype", "rules"))
    if re.search(r"anti|mis[eè]re|\breversed?\b", variant):
        raise ValueError(ANTI)
    stated = lowered.get("boardsize") or lowered.get("size") or "8"
    for size in [*_SIZE.findall(variant), stated.partition("x")[0].strip()]:
        if size != "8":
            refuse_size(size)


def _escaped(value: str) -> str:
    return headers.one_line(value).replace("\\", "\\\\").replace('"', '\\"')
