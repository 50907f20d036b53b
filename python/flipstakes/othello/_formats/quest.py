"""The JSON of Othello Quest: one game, a list of them, or one on each line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from flipstakes.othello._formats import brackets, headers
from flipstakes.othello._formats.entries import ANTI, Entry, move_codes, parse_each, refuse_size
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import Color

_BEGINNING = re.compile(r'^[ \t]*+(?:\[\s*+(?:"\w+",\s*+)?)?\{\s*+"', re.M)
_SYNTAX = brackets.Syntax("{}", '""', "\\", re.compile(r'\{"'), re.compile('"m"'))
_ENDINGS = {"RESIGN": headers.RESIGNATION, "TIMEUP": headers.TIME}


def recognises(source: Source) -> bool:
    return bool(_BEGINNING.search(source.head_text))


def read(source: Source) -> Iterator[Entry]:
    return parse_each(brackets.records(source, _SYNTAX), _parse)


def _parse(text: str) -> Game:
    try:
        record = json.loads(text)
    except RecursionError:
        raise ValueError("its JSON nests too deeply") from None
    except ValueError as error:
        raise ValueError(f"its JSON is damaged: {error}") from None
    match record:
        case {"args": [{"position": _} as inner, *_]}:
            record = inner
    match record:
        case {"position": {"moves": list(steps)} as position}:
            pass
        case _:
            raise ValueError("it is JSON, but not an Othello Quest game: it has no position.moves")
    if position.get("size", 8) not in (8, "8"):
        refuse_size(position["size"])
    if "anti" in str(record.get("gtype")).lower():
        raise ValueError(ANTI)
    if not all(isinstance(step, dict) for step in steps):
        raise ValueError("position.moves holds something other than moves")
    names = [str(step["m"]) for step in steps if "m" in step]
    opening = re.findall(r"\w\w?", str(position.get("startPos") or ""))
    if [name.lower() for name in names[: len(opening)]] != [name.lower() for name in opening]:
        names = opening + names
    game = Game(move_codes(["pass" if name == "-" else name for name in names]))
    game.headers = headers.tidy(_headers(record, steps, game).items())
    return game


def _headers(record: dict[str, Any], steps: list[dict[str, Any]], game: Game) -> dict[str, str]:
    found = {"Site": "Othello Quest", **headers.date_and_time(str(record.get("created") or ""))}
    players = record.get("players")
    for color, player in zip(Color, players if isinstance(players, list) else [], strict=False):
        if isinstance(player, dict):
            found[str(color)] = str(player.get("name") or "")
            if isinstance(rating := player.get("oldR"), int | float):
                found[f"{color}Elo"] = str(rating).partition(".")[0]
    if game.board.is_over():
        found["Result"] = headers.result_of(game.board.final_score())
    elif steps:  # the record does not say plainly who it was that resigned
        found["Termination"] = _ENDINGS.get(str(steps[-1].get("s")).rpartition(":")[2], "")
    return found
