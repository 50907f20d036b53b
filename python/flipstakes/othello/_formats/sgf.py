"""SGF, as Quarry, Edax and Cassio write it for Othello. Only the main line is read."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from flipstakes._core.othello import Board
from flipstakes._support.text import shorten
from flipstakes.othello._formats import brackets, comments, headers
from flipstakes.othello._formats.entries import (
    ANTI,
    Entry,
    game_of_sides,
    parse_each,
    refuse_size,
    sides_and_moves,
)
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game, notes_of
from flipstakes.othello._notes import NO_NOTE, Note, number_in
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
    "KM": "Komi",
    "GC": "Comment",
}
# Our own properties: the seconds of a move, and a forced pass that has a note.
_SECONDS, _PASS = "MT", "PS"
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*\[\s*([\w.:-]{1,40})\s*\]")
# Programs name the old standard, and write Windows' extension of it.
_EXTENDED = {"shift_jis": "cp932", "euc_kr": "cp949", "gb2312": "gbk", "iso8859-1": "cp1252"}
_RESULT = re.compile(r"([BW])\+(?:([0-9]{1,2}(?:\.[0-9]*)?)|([A-Z]*))|0|DRAW")
_ENDINGS = {"R": headers.RESIGNATION, "T": headers.TIME}


def recognises(source: Source) -> bool:
    return bool(_BEGINNING.search(source.head_text))


def read(source: Source) -> Iterator[Entry]:
    if declared := _declared_encoding(source.head):
        source.declare_encoding(declared)
    return parse_each(brackets.nodes(source, escape="\\"), parse)


def parse(text: str) -> Game:
    found: dict[str, list[str]] = {}
    moves: list[tuple[Color, str]] = []
    remarks: list[tuple[int, str, str]] = []
    waiting: list[tuple[str, str]] = []  # what a node says before its move
    has_move = False
    for name, values in _main_line(text):
        if name == _PASS and values[0] in _SIDES:
            name, values = values[0], [""]
        if name in _SIDES:
            moves.append((_SIDES[name], _square_name(values[0])))
            remarks += [(len(moves) - 1, *each) for each in waiting]
            waiting, has_move = [], True
        elif name == ";":
            # A node with no move speaks of the move before it, or else of the whole game.
            remarks += [(len(moves) - 1, *each) for each in waiting]
            waiting, has_move = [], False
        elif name in ("C", "V", _SECONDS):
            if has_move:
                remarks.append((len(moves) - 1, name, values[0]))
            else:
                waiting.append((name, values[0]))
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
    start = _start(found, moves[0][0] if moves else Color.BLACK)
    game = game_of_sides(moves, start, partial(_notes, moves, remarks))
    known = {header: first.get(name, "") for name, header in _HEADERS.items()}
    known |= headers.date_and_time(first.get("DT", "")) | _result(first, game)
    opening_words = (value for at, name, value in remarks if at < 0 and name == "C")
    known["Comment"] = " ".join(filter(None, [known["Comment"], *opening_words]))
    game.headers = headers.tidy(known.items())
    return game


def compose(game: Game) -> str:
    given = game.headers
    known = {name: given.get(header, "") for name, header in _HEADERS.items()}
    known |= {
        "DT": given.get("Date", "").partition("?")[0].rstrip(".-/").replace(".", "-"),
        "RE": _result_value(game),
    }
    root = "".join(f"{name}[{_escaped(value)}]" for name, value in known.items() if value)
    for name, discs in (("AB", game.start.black), ("AW", game.start.white)):
        if discs:
            root += name + "".join(f"[{Move(at)}]" for at in range(64) if discs >> at & 1)
    played = sides_and_moves(game)
    nodes, notes = "", notes_of(game) or [NO_NOTE] * len(played)
    for at, ((side, move), note) in enumerate(zip(played, notes, strict=True)):
        # Other programs refuse passes, so only one that ends the record is written as a move.
        if move != "pass" or at == len(played) - 1:
            nodes += f";{side.name[0]}[{move.replace('pass', 'PA')}]{_note_text(note, side)}"
        elif note != NO_NOTE:
            nodes += f";{_PASS}[{side.name[0]}]{_note_text(note, side)}"
    return f"(;FF[4]GM[2]CA[UTF-8]SZ[8]{root}PL[{game.start.turn.name[0]}]\n{nodes})\n"


def _main_line(text: str) -> Iterator[tuple[str, list[str]]]:
    """The first variation of each branch comes first, so the first `)` ends the main line.

    The end of a node has the name `;`.
    """
    position = 0
    while found := _TOKEN.match(text, position):
        if found[1] or text.find(";", position, found.start(2)) >= 0:
            yield ";", []
        if found[1]:
            return
        # Old files spell names out, as in AddBlack: only the capitals count.
        name = found[2] if found[2].isupper() else re.sub("[a-z]", "", found[2]) or found[2].upper()
        yield name, [_ESCAPE.sub(r"\1", value).strip() for value in _VALUE.findall(found[3])]
        position = found.end()
    raise ValueError(f"{shorten(text[position:].strip(), 20)!r} is not of the form NAME[value]")


def _declared_encoding(head: bytes) -> str | None:
    """A code page that `CA` names. Unicode needs no declaration, as its bytes show it."""
    if found := _CHARSET.search(head):
        with suppress(LookupError, UnicodeError):
            codec = codecs.lookup(found[1].decode()).name
            if b"(;".decode(codec) == "(;" and not codec.startswith(("utf", "ascii")):
                return _EXTENDED.get(codec, codec)
    return None


def _notes(moves: list[tuple[Color, str]], remarks: list[tuple[int, str, str]]) -> list[Note]:
    notes = [NO_NOTE] * len(moves)
    for at, name, value in (each for each in remarks if each[0] >= 0):
        comment, score, seconds = notes[at]
        if name == "C":
            comment = f"{comment} {comments.unescaped(value)}".strip()
        elif name == _SECONDS:
            seconds = number_in(value)
        elif (lead := number_in(value)) is not None:
            score = lead if moves[at][0] == Color.BLACK else 0 - lead
        notes[at] = Note(comment, score, seconds)
    return notes


def _note_text(note: Note, side: Color) -> str:
    """SGF's `V` is a score for Black."""
    comment, score, seconds = note
    # A line that begins with a bracket could pass for the next game.
    text = re.sub(r"[\\\]]|\((?=\s*;)", r"\\\g<0>", comments.escaped(comment, keep_lines=True))
    lead = score if score is None or side == Color.BLACK else 0 - score
    numbers = (
        f"{name}[{float(n)!r}]" for name, n in (("V", lead), (_SECONDS, seconds)) if n is not None
    )
    return (f"C[{text}]" if text else "") + "".join(numbers)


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


def _result(root: dict[str, str], game: Game) -> dict[str, str]:
    """The board outranks a score in `RE`, as some programs name the wrong winner."""
    if not (found := _RESULT.fullmatch(root.get("RE", "").upper())):
        return {}
    sign = {"B": 1, "W": -1, None: 0}[found[1]]
    if found[3] is not None:
        return {"Result": headers.result_of(sign), "Termination": _ENDINGS.get(found[3][:1], "")}
    if game.board.is_over():
        return {"Result": headers.result_of(game.board.final_score())}
    margin = sign * float(found[2] or 0)
    with_komi = margin + (number_in(root.get("KM", "")) or 0)
    return {"Result": headers.result_of(with_komi if margin % 1 and not with_komi % 2 else margin)}


def _result_value(game: Game) -> str:
    if not (outcome := headers.outcome(game)):
        return "" if outcome is None else "0"
    ending = game.headers.get("Termination")
    how = "".join(letter for letter, name in _ENDINGS.items() if name == ending)
    return f"{'B' if outcome > 0 else 'W'}+{how or abs(headers.final_lead(game) or 0) or ''}"


def _escaped(value: str) -> str:
    return re.sub(r"([\\\]])", r"\\\1", headers.one_line(value))
