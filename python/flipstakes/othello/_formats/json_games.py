"""Games and problems in JSON: one, a collection, or one on each line.

A record is Othello Quest's, Egaroucid's, one that we saved, or any whose fields `records.py` knows.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from flipstakes._support.text import shorten
from flipstakes.othello._formats import (
    analysis,
    brackets,
    dates,
    egaroucid,
    headers,
    pasted,
    quest,
    records,
)
from flipstakes.othello._formats.entries import MAX_TREE, Entry, parse_each
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game
from flipstakes.othello._saved import FORMAT, SavedGame

_OBJECTS = re.compile(r'^[ \t]*+(?:\[\s*+(?:"\w+",\s*+)?)?\{\s*+"', re.M)
# A list of single squares is one game, which reads as text.
_LISTS = re.compile(r'^[ \t]*+\[\s*+(?:\[\s*+["\d]|"(?:[a-h][1-8][^"]|1\.|[-.XO]{8}))', re.I | re.M)
_OBJECT = brackets.Syntax("{}", '""', "\\", re.compile(r'\{"'), re.compile('"m"'), MAX_TREE)
_LIST = brackets.Syntax("[]", '""', "\\", re.compile("(?!)"), re.compile('"'), MAX_TREE)
_DEEPEST_COLLECTION = 4


def recognises(source: Source) -> bool:
    return bool(_OBJECTS.search(source.head_text) or _LISTS.search(source.head_text))


def read(source: Source) -> Iterator[Entry]:
    return dates.settled(parse_each(_records(source), _parse))


def _records(source: Source) -> Iterator[tuple[int, object]]:
    syntax = _OBJECT if _OBJECTS.search(source.head_text) else _LIST
    for line, text in brackets.records(source, syntax):
        try:
            value = json.loads(text) if isinstance(text, str) else text
        except RecursionError:
            value = ValueError("its JSON nests too deeply")
        except ValueError as error:
            value = ValueError(f"its JSON is damaged: {error}")
        found = _within(value, "", 0)
        yield from ((line, each) for each in ([value] if found is None else found))


def _within(value: object, name: str, depth: int) -> list[object] | None:
    """The records that a value is or collects, under whatever names. None if it is neither."""
    match value:
        case {"games": list(games)}:
            return (
                [(_within(each, "", depth + 1) or [each])[0] for each in games]
                if depth < _DEEPEST_COLLECTION
                else None
            )
        case {"position": {"moves": list()}}:
            return [value]
        case {"format": str(format)} if format.startswith("flipstakes-"):
            return [value]
        case dict() if egaroucid.is_game(value) or records.is_record(list(value.items())):
            return [value]
        case dict():
            parts = list(value.items())
        case list() if not _is_one(value):
            parts = [("", each) for each in value]
        case str() | list() if _is_one(value):
            role = "board" if records.holds_board(value) else "moves"
            return [{role: value, "Opening": name}]
        case _:
            return None
    if depth == _DEEPEST_COLLECTION:
        return None
    found = [_within(each, key, depth + 1) for key, each in parts]
    if not any(found):
        return None
    if isinstance(value, list):  # what stands among games is a bad one, and no title
        return [one for each, some in zip(value, found, strict=True) for one in some or [each]]
    return [one for some in found for one in some or ()]


def _is_one(value: str | list[Any]) -> bool:
    """Whether it is one game's moves, or one board."""
    if isinstance(value, str):
        return records.holds_board(value) or pasted.begins_with_move(value)
    if len(value) > 1 and all(type(each) is int for each in value):
        return value[0] in map(int, Game().board.legal_moves())
    if any(records.holds_moves(each) or records.holds_board(each) for each in value[:3]):
        return False
    return records.holds_board(value) or records.holds_moves(value)


def _parse(record: Any) -> Game:
    match record:
        case {"position": {"moves": list()}}:
            return quest.parse(record)
        case {"format": analysis.FORMAT}:
            return analysis.game_of(record)
        case {"format": str(name)} if name.startswith("flipstakes-"):
            if name != FORMAT:
                raise ValueError(
                    f"it is a file of the kind {shorten(name)!r}, not a game of Othello"
                )
            return SavedGame.from_dict(record).record()
        case dict() if egaroucid.is_game(record):
            return records.game_of(egaroucid.fields_of(record))
        case dict() if records.is_record(list(record.items())):
            game = records.game_of(list(record.items()))
            if isinstance(nested := record.get("headers"), dict):
                said = ((k, str(v)) for k, v in nested.items() if isinstance(v, str | int | float))
                game.headers |= headers.tidy(said)
            return game
    raise ValueError("it is JSON, but it has no field of moves and no board")
