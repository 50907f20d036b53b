"""GGF, the format of the GGS server and of NBoard."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache, partial

from flipstakes._core.othello import Board
from flipstakes.othello._formats import brackets, comments, headers
from flipstakes.othello._formats.entries import (
    SIDES,
    Entry,
    game_of_sides,
    parse_each,
    refuse_size,
    spelt,
)
from flipstakes.othello._formats.ggf import syntax
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game, notes_of
from flipstakes.othello._notes import Note, number_in, seconds_in
from flipstakes.othello._vocabulary import MOVES, Move

_BEGINNING = re.compile(r"^[ \t\d]*+\(\s*;", re.M)
_OWN_PROPERTY = re.compile(r"GM\s*\[\s*[a-z]|BO\s*\[\d+\s", re.I)
_SGF_GAME = re.compile(r"[;\]]\s*GM\s*\[\d", re.I)
_HEADERS = {
    "PC": "Site",
    "PB": "Black",
    "PW": "White",
    "RB": "BlackElo",
    "RW": "WhiteElo",
    "TI": "Clock",
    "TB": "BlackClock",
    "TW": "WhiteClock",
    "KM": "Komi",
    "GC": "Comment",
}
_ENDINGS = {"r": headers.RESIGNATION, "t": headers.TIME, "s": headers.AGREEMENT}
_NUMBER = r"[+-]?[0-9]{1,3}(?:\.[0-9]*)?"
_RESULT = re.compile(rf"({_NUMBER})(?::(\w))?")
_KIND = re.compile(r"s?8[kbw]*(?:r[0-9]{0,2})?[kbw]*")
_BARE_MOVES = {
    side: [f"{name}[{syntax.move_name(m)}]" for m in MOVES] for name, side in SIDES.items()
}
_START = Board()
_UNFINISHED = -127  # as Edax writes it


def recognises(source: Source) -> bool:
    head = source.head_text
    return bool(_BEGINNING.search(head) and _OWN_PROPERTY.search(head)) and not _SGF_GAME.search(
        head
    )


def read(source: Source) -> Iterator[Entry]:
    return parse_each(brackets.nodes(source, escape=""), parse)


def parse(text: str) -> Game:
    values, moves = syntax.split(text)
    if "BO" not in values and (size := re.match(r"s?([1-79]\d*|8\d+)", values.get("TY", ""))):
        refuse_size(size[1])
    start = syntax.start_board(values["BO"]) if "BO" in values else Board()
    game = game_of_sides(moves, start, partial(_notes, text))
    known = {header: values[name] for name, header in _HEADERS.items() if name in values}
    kind = values.get("TY", "").lower()
    if kind != _kind(start, "KM" in values) and _KIND.fullmatch(kind):
        known["GgfType"] = kind
    game.headers = headers.tidy(
        (known | _when(values.get("DT", "")) | _result(values, game)).items()
    )
    return game


def compose(game: Game) -> str:
    given = game.headers
    known = [(name, given[header]) for name, header in _HEADERS.items() if header in given]
    if date := given.get("Date"):
        time = given.get("Time", "") if re.fullmatch(r"\d{4}\.\d\d\.\d\d", date) else ""
        known.append(("DT", f"{date}_{time.replace(' ', '.')}" if time else date))
    known.append(("RE", _result_value(game)))
    if not _KIND.fullmatch(kind := given.get("GgfType", "")):
        kind = _kind(game.start, "Komi" in given)
    played = spelt(game, _BARE_MOVES)
    if notes := notes_of(game):
        remarks = (comments.escaped(note.comment, "[];") for note in notes)
        played = syntax.move_properties(game.start, map(_move_value, game.moves, notes), remarks)
    return syntax.compose(known, game.start, played, kind) + "\n"


def _kind(start: Board, has_komi: bool) -> str:
    """The `TY` that the game itself shows. That it was one of a synchro pair needs a header."""
    return "8" + "k" * has_komi + ("" if start == _START else f"r{64 - start.empties}")


def _move_value(move: Move, note: Note) -> str:
    numbers = ("" if number is None else repr(float(number)) for number in note[1:])
    return "/".join([syntax.move_name(move), *numbers]).rstrip("/")


def _notes(text: str) -> list[Note]:
    notes: list[Note] = []
    said: defaultdict[int, list[str]] = defaultdict(list)
    for name, value in syntax.properties(text):
        if name in SIDES:
            _, score, seconds, *_ = [*value.split("/"), "", ""]
            notes.append(Note("", number_in(score), seconds_in(seconds)))
        elif name == "C" and notes:
            said[len(notes) - 1].append(comments.unescaped(value).rstrip())
    return comments.added(notes, said)


@lru_cache(maxsize=256)
def _when(value: str) -> dict[str, str]:
    if re.fullmatch("[0-9]{9,10}", value):
        value = datetime.fromtimestamp(int(value), UTC).strftime("%Y.%m.%d %H:%M:%S UTC")
    return headers.date_and_time(value)


def _result(values: dict[str, str], game: Game) -> dict[str, str]:
    """The board outranks `RE`, to which some programs give the wrong sign."""
    found = _RESULT.fullmatch(values.get("RE", "").lower())
    if not found or float(found[1]) == _UNFINISHED or found[2] not in (None, *_ENDINGS):
        return {}
    if not found[2] and game.board.is_over():
        return {"Result": headers.result_of(game.board.final_score())}
    lead = round(float(found[1]) + _komi(values.get("KM", "")), 1)
    return {"Result": headers.result_of(lead), "Termination": _ENDINGS.get(found[2], "")}


def _result_value(game: Game) -> str:
    lead = headers.final_lead(game)
    if lead is None and (lead := headers.outcome(game)) is None:
        return "?"
    ending = game.headers.get("Termination")
    suffix = "".join(f":{letter}" for letter, name in _ENDINGS.items() if name == ending)
    return f"{lead - _komi(game.headers.get('Komi', '')):+.3f}{suffix}"


@lru_cache(maxsize=16)
def _komi(value: str) -> float:
    return float(value) if re.fullmatch(_NUMBER, value) else 0.0
