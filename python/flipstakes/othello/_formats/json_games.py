"""Games in JSON: one, a list of them, or one on each line.

A game is Othello Quest's, one that `play` saved, or any object with a field of moves.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from flipstakes._support.text import shorten
from flipstakes.othello._formats import analysis, brackets, fields, quest, transcript
from flipstakes.othello._formats.entries import MAX_TREE, Entry, parse_each
from flipstakes.othello._formats.lines import game_of_numbers
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game
from flipstakes.othello._saved import FORMAT, SavedGame

_BEGINNING = re.compile(r'^[ \t]*+(?:\[\s*+(?:"\w+",\s*+)?)?\{\s*+"', re.M)
_SYNTAX = brackets.Syntax("{}", '""', "\\", re.compile(r'\{"'), re.compile('"m"'), MAX_TREE)
_MOVES_KEY = re.compile(r"(?:game|move)?[ _-]?(?:moves|transcript|record|list|kifu|history)", re.I)
_START_KEY = re.compile(r"(?:start|initial)[ _-]?(?:pos|position|board)?|fen|setup", re.I)


def recognises(source: Source) -> bool:
    return bool(_BEGINNING.search(source.head_text))


def read(source: Source) -> Iterator[Entry]:
    return parse_each(_objects(source), _parse)


def _objects(source: Source) -> Iterator[tuple[int, object]]:
    for line, text in brackets.records(source, _SYNTAX):
        try:
            record = json.loads(text) if isinstance(text, str) else text
        except RecursionError:
            record = ValueError("its JSON nests too deeply")
        except ValueError as error:
            record = ValueError(f"its JSON is damaged: {error}")
        match record:
            case {"games": list(games)}:
                yield from ((line, game) for game in games)
            case {"args": [{"position": _} as game, *_]}:
                yield line, game
            case _:
                yield line, record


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
        case dict() if key := next(filter(_MOVES_KEY.fullmatch, record), None):
            return _plain_game(record, key)
    raise ValueError("it is JSON, but not an Othello Quest game, and it has no field of moves")


def _plain_game(record: dict[str, Any], moves_key: str) -> Game:
    start_key = next(filter(_START_KEY.fullmatch, record), None)
    start = str(record[start_key] or "") if start_key else ""
    moves = record[moves_key]
    if isinstance(moves, list) and moves and all(type(move) is int for move in moves):
        game = game_of_numbers(moves, transcript.parse(start).board)
    elif isinstance(moves, list | str):
        names = [moves] if isinstance(moves, str) else map(_move_name, moves)
        game = transcript.parse(f"{start}\n{' '.join(names)}")
    else:
        raise ValueError(f"its {moves_key} are neither text nor a list")
    nested = record.get("headers")
    found: dict[str, str] = {}
    for key, value in (record | (nested if isinstance(nested, dict) else {})).items():
        if key not in (moves_key, start_key) and isinstance(value, str | int | float):
            is_as_is = isinstance(nested, dict) and key in nested
            name = None if is_as_is else fields.header_name(key)
            found |= fields.field(name, str(value)) if name else {key: str(value)}
    game.headers = fields.finished(found | game.headers)
    return game


def _move_name(move: object) -> str:
    if isinstance(move, dict):
        move = next((move[key] for key in ("move", "square", "m") if key in move), None)
    if not isinstance(move, str):
        raise ValueError(f"its moves hold {shorten(json.dumps(move), 20)}, which names no square")
    return move
