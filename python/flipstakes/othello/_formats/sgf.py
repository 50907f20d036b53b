"""SGF, as Quarry, Edax and Cassio write it for Othello. Only the main line is read."""

import re
from collections.abc import Iterator

from flipstakes._core.othello import Board
from flipstakes._support.text import shorten
from flipstakes.othello._formats import brackets, headers
from flipstakes.othello._formats.entries import (
    ANTI,
    Entry,
    game_of_sides,
    parse_each,
    refuse_size,
    sides_and_moves,
)
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import Color, Move

_BEGINNING = re.compile(r"^[ \t]*+\(\s*+;[\s;]*+(?:[A-Za-z]++\s*+\[|\))", re.M)
_VALUE = re.compile(r"\[((?:[^\\\]]++|\\.)*+)\]", re.S)
_TOKEN = re.compile(rf"[\s;(]*+(?:(\))|([A-Za-z]++)((?:\s*+{_VALUE.pattern})++))", re.S)
_ESCAPE = re.compile(r"\\(?:\n|(.))", re.S)
_SIDES = {"B": Color.BLACK, "W": Color.WHITE}
_HEADERS = {
    "EV": "Event",
    "PC": "Site",
    "RO": "Round",
    "PB": "Black",
    "PW": "White",
    "BR": "BlackElo",
    "WR": "WhiteElo",
    "ON": "Opening",
}
_ENDINGS = {"R": headers.RESIGNATION, "T": headers.TIME}


def recognises(source: Source) -> bool:
    return bool(_BEGINNING.search(source.head_text))


def read(source: Source) -> Iterator[Entry]:
    return parse_each(brackets.nodes(source, escape="\\"), parse)


def parse(text: str) -> Game:
    found: dict[str, list[str]] = {}
    moves: list[tuple[Color, str]] = []
    for name, values in _main_line(text):
        if name in _SIDES:
            moves.append((_SIDES[name], _square_name(values[0])))
        elif name in ("AB", "AW", "AE") and moves:
            raise ValueError(f"it changes the board after move {len(moves)}")
        elif name != "PL" or not moves:
            found.setdefault(name, []).extend(values)
    first = {name: values[0] for name, values in found.items()}
    if first.get("GM", "2") != "2":
        raise ValueError(f"it is of the game GM[{shorten(first['GM'], 12)}], and Othello is GM[2]")
    if first.get("SZ", "8") not in ("8", "8:8"):
        refuse_size(first["SZ"])
    if "anti" in first.get("RU", "").lower():
        raise ValueError(ANTI)
    game = game_of_sides(moves, _start(found, moves[0][0] if moves else Color.BLACK))
    known = {header: first.get(name, "") for name, header in _HEADERS.items()}
    known |= headers.date_and_time(first.get("DT", "")) | _result(first.get("RE", ""), game)
    game.headers = headers.tidy(known.items())
    return game


def compose(game: Game) -> str:
    given = game.headers
    known = {name: given.get(header, "") for name, header in _HEADERS.items()}
    known |= {"DT": given.get("Date", "").replace(".", "-"), "RE": _result_value(game)}
    root = "".join(f"{name}[{_escaped(value)}]" for name, value in known.items() if value)
    for name, discs in (("AB", game.start.black), ("AW", game.start.white)):
        if discs:
            root += name + "".join(f"[{Move(at)}]" for at in range(64) if discs >> at & 1)
    # Other programs refuse passes, so only one that ends the record is written.
    played = sides_and_moves(game)
    moves = [*(each for each in played[:-1] if each[1] != "pass"), *played[-1:]]
    nodes = "".join(f";{side.name[0]}[{move.replace('pass', 'PA')}]" for side, move in moves)
    return f"(;FF[4]GM[2]CA[UTF-8]SZ[8]{root}PL[{game.start.turn.name[0]}]\n{nodes})\n"


def _main_line(text: str) -> Iterator[tuple[str, list[str]]]:
    """The first variation of each branch comes first, so the first `)` ends the main line."""
    position = 0
    while found := _TOKEN.match(text, position):
        if found[1]:
            return
        # Old files spell names out, as in AddBlack: only the capitals count.
        name = found[2] if found[2].isupper() else re.sub("[a-z]", "", found[2]) or found[2].upper()
        yield name, [_ESCAPE.sub(r"\1", value).strip() for value in _VALUE.findall(found[3])]
        position = found.end()
    raise ValueError(f"{shorten(text[position:].strip(), 20)!r} is not of the form NAME[value]")


def _square_name(value: str) -> str:
    """Turns a point such as `fe` into `f5`."""
    value = value.lower()
    if re.fullmatch("[a-h][a-h]", value):
        return f"{value[0]}{ord(value[1]) - ord('a') + 1}"
    return "pass" if value in ("", "tt") else value


def _start(found: dict[str, list[str]], first_mover: Color) -> Board:
    turn = _SIDES.get(found.get("PL", [""])[0].upper(), first_mover)
    black, white, empty = (_discs(found.get(name, [])) for name in ("AB", "AW", "AE"))
    if not black | white:
        black, white = Board().black, Board().white
    return Board(black & ~empty, white & ~empty, turn)


def _discs(values: list[str]) -> int:
    """Each value is a square, or a rectangle such as `aa:bb`."""
    discs = 0
    for value in set(values) - {""}:
        corners = [divmod(Move(_square_name(each)), 8) for each in value.split(":", 1)]
        rows, columns = zip(*corners, strict=True)
        if max(rows) > 7:
            raise ValueError(f"{shorten(value, 20)!r} in its start is no square")
        for row in range(min(rows), max(rows) + 1):
            discs |= ((2 << max(columns)) - (1 << min(columns))) << 8 * row
    return discs


def _result(value: str, game: Game) -> dict[str, str]:
    """The board outranks a score in `RE`, as some programs name the wrong winner."""
    found = re.fullmatch(r"([BW])\+(?:([0-9]{1,2})(?:\.0*)?|([A-Z]*))|0|DRAW", value.upper())
    if not found:
        return {}
    sign = {"B": 1, "W": -1, None: 0}[found[1]]
    if found[3] is not None:
        return {"Result": headers.result_of(sign), "Termination": _ENDINGS.get(found[3][:1], "")}
    lead = game.board.final_score() if game.board.is_over() else sign * int(found[2] or 0)
    return {"Result": headers.result_of(lead)}


def _result_value(game: Game) -> str:
    if not (outcome := headers.outcome(game)):
        return "" if outcome is None else "0"
    ending = game.headers.get("Termination")
    how = "".join(letter for letter, name in _ENDINGS.items() if name == ending)
    return f"{'B' if outcome > 0 else 'W'}+{how or abs(headers.final_lead(game) or 0) or ''}"


def _escaped(value: str) -> str:
    return re.sub(r"([\\\]])", r"\\\1", headers.one_line(value))
