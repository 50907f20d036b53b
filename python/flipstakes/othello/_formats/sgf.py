"""SGF, as Quarry, Edax and Cassio write it for Othello."""

import codecs
import re
import warnings
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache, partial

from flipstakes._core.othello import Board
from flipstakes._support.text import shorten
from flipstakes.othello._formats import brackets, comments, headers, variations
from flipstakes.othello._formats.entries import (
    ANTI,
    MAX_TREE,
    SIDES,
    Entry,
    SidedMoves,
    game_of_sides,
    parse_each,
    refuse_size,
    spelt,
)
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import MAX_NESTING, TOO_DEEP, Game, has_variations, notes_of
from flipstakes.othello._nodes import Node
from flipstakes.othello._notes import NO_NOTE, Note, number_in
from flipstakes.othello._vocabulary import MOVES, PASS, Color, Move

_BEGINNING = re.compile(r"^[ \t]*+\(\s*+;[\s;]*+(?:[A-Za-z]++\s*+\[|\))", re.M)
_VALUE = re.compile(r"\[((?:[^\\\]]++|\\.)*+)\]", re.S)
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z]++)((?:\s*+{_VALUE.pattern})++))", re.S)
_ESCAPE = re.compile(r"\\(?:\n|(.))", re.S)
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
_BARE_MOVES = {
    side: ["" if move == PASS else f";{name}[{move}]" for move in MOVES]
    for name, side in SIDES.items()
}
_MARKS = {"BM": "?", "TE": "!", "DO": "?!", "IT": "!?"}
_REMARKS = {"C", "N", "V", "EL", _SECONDS, *_MARKS}
_MARKUP = {"LB", "TR", "CR", "SQ", "MA", "AR", "LN"}
_USUAL_FEN = "8/8/8/3pP3/3Pp3/8/8/8"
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
    return parse_each(brackets.nodes(source, "\\", MAX_TREE), parse)


@dataclass
class _Line:
    """The main line or a variation. Each remark and variation has the index of its move."""

    begins: int = 0
    depth: int = 0
    moves: SidedMoves = field(default_factory=SidedMoves)
    remarks: list[tuple[int, str, str]] = field(default_factory=list)
    variations: "list[tuple[int, _Line]]" = field(default_factory=list)

    def codes(self) -> bytes:
        return self.moves.checked_codes()


def parse(text: str) -> Game:
    def built(line: _Line, start: Board, before: bytes) -> Game:
        # What a variation says before its first move is said of that move.
        said = [(max(at, 0) if line.depth else at, name, value) for at, name, value in line.remarks]
        game = game_of_sides(line.moves, start, partial(_notes, line.moves.sides, said))
        if line.variations:
            variations.attach(game, line.codes(), line.variations, built, before, text)
        return game

    found, main = _tree(text)
    first = {name: values[0] for name, values in found.items()}
    if first.get("GM", "").startswith('"'):  # as PlayStrategy's analysis board writes them
        first = {name: value.removeprefix('"').removesuffix('"') for name, value in first.items()}
    if not first.get("IP", _USUAL_FEN).startswith(_USUAL_FEN):
        raise ValueError("its start is a FEN in IP, which is not read; give it in AB and AW")
    if first.get("GM", "2") != "2":
        raise ValueError(f"it is of the game GM[{shorten(first['GM'], 12)}], and Othello is GM[2]")
    if first.get("SZ", "8") not in ("8", "8:8"):
        refuse_size(first["SZ"])
    if "anti" in first.get("RU", "").lower():
        raise ValueError(ANTI)
    game = built(main, _start(found, SIDES[main.moves.sides[:1] or "B"]), b"")
    known = {header: first.get(name, "") for name, header in _HEADERS.items()}
    known |= headers.date_and_time(first.get("DT", "")) | _result(first, game)
    opening_words = (value for at, name, value in main.remarks if at < 0 and name == "C")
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
    is_bare = not (has_variations(game) or notes_of(game) or game._moves.endswith(bytes([PASS])))
    nodes = "".join(spelt(game, _BARE_MOVES)) if is_bare else _sequence(Node.of(game))
    return f"(;FF[4]GM[2]CA[UTF-8]SZ[8]{root}{_set_up(game.start)}\n{nodes})\n"


@lru_cache(maxsize=1)
def _set_up(start: Board) -> str:
    sides = (("AB", start.black), ("AW", start.white))
    discs = (
        name + "".join(f"[{Move(at)}]" for at in range(64) if bits >> at & 1)
        for name, bits in sides
        if bits
    )
    return f"{''.join(discs)}PL[{start.turn.name[0]}]"


def _sequence(after: Node) -> str:
    """All that follows a position."""
    text = ""
    while len(after.children) == 1:
        after = after.children[0]
        is_implied = after.move == PASS and after.children and after.note == NO_NOTE
        text += "" if is_implied else _node(after)
    return text + "".join(f"\n({_node(each)}{_sequence(each)})" for each in after.children)


def _node(node: Node) -> str:
    """Other programs refuse passes, so only one that ends a line is written as a move."""
    side = node.board.turn.opponent
    if node.move == PASS and node.children:
        return f";{_PASS}[{side.name[0]}]{_note_text(node.note, side)}"
    square = "PA" if node.move == PASS else node.move
    return f";{side.name[0]}[{square}]{_note_text(node.note, side)}"


def _tree(text: str) -> tuple[dict[str, list[str]], _Line]:
    """The properties of the whole game, and its main line."""
    found: dict[str, list[str]] = {}
    line = main = _Line()
    forks: list[tuple[_Line, int]] = []  # for each open bracket, the move that it stands for
    fork: tuple[_Line, int] | None = None  # that of the bracket that has just closed
    waiting: list[tuple[str, str]] = []  # what a node says, which may stand before its move
    position = 0
    while True:
        name, values, place, position = _token(text, position)
        if name == _PASS and values[0] in SIDES:
            name, values = values[0], [""]
        if name in SIDES:
            line.moves.add(name, _square_name(values[0]))
        elif name in _REMARKS:
            waiting.append((name, values[0]))
        elif name in _MARKUP:
            warnings.warn("SGF's marks on squares, such as LB and TR, are not kept", stacklevel=2)
        elif name in ("AB", "AW", "AE") and (line.moves.codes or line.depth):
            where = "in a variation" if line.depth else f"after move {len(line.moves.codes)}"
            raise ValueError(f"it changes the board {where}")
        elif name not in ("(", ")", ";"):
            if not line.depth and (name != "PL" or not line.moves.codes):
                found.setdefault(name, []).extend(values)
            continue
        elif waiting:
            # A node with no move speaks of the move before it, or else of the whole game.
            line.remarks += [(len(line.moves.codes) - 1, *each) for each in waiting]
            waiting = []
        if name == ";":
            # Most nodes hold a move and nothing else, and a run of those is taken at once.
            position = max(position, line.moves.take(text, place, True))
        elif name == ")":
            fork = forks.pop()
            if not forks:
                break
        elif name == "(":
            line, at = fork or (line, len(line.moves.codes))
            forks.append((line, at))
            fork = None
            if at < len(line.moves.codes):  # the first bracket that has a move continues the line
                if line.depth == MAX_NESTING:
                    raise ValueError(TOO_DEEP)
                line.variations.append((at, variation := _Line(place, line.depth + 1)))
                line = variation
    return found, main


def _token(text: str, position: int) -> tuple[str, list[str], int, int]:
    """The next bracket, semicolon or property: its name, its values, its place and its end."""
    if not (found := _TOKEN.match(text, position)):
        raise ValueError(f"{shorten(text[position:].strip(), 20)!r} is not of the form NAME[value]")
    mark, name, written, last = found.groups()
    if mark:
        return mark, [], found.start(1), found.end()
    # Old files spell names out, as in AddBlack: only the capitals count.
    name = name if name.isupper() else re.sub("[a-z]", "", name) or name.upper()
    values = [last] if len(written) == len(last) + 2 else _VALUE.findall(written)
    if "\\" in written:
        values = [_ESCAPE.sub(r"\1", value) for value in values]
    return name, list(map(str.strip, values)), position, found.end()


def _declared_encoding(head: bytes) -> str | None:
    """A code page that `CA` names. Unicode needs no declaration, as its bytes show it."""
    if found := _CHARSET.search(head):
        with suppress(LookupError, UnicodeError):
            codec = codecs.lookup(found[1].decode()).name
            if b"(;".decode(codec) == "(;" and not codec.startswith(("utf", "ascii")):
                return _EXTENDED.get(codec, codec)
    return None


def _notes(sides: str, remarks: list[tuple[int, str, str]]) -> list[Note]:
    notes = [NO_NOTE] * len(sides)
    said: defaultdict[int, deque[str]] = defaultdict(deque)
    for at, name, value in (each for each in remarks if 0 <= each[0] < len(sides)):
        _, score, seconds = notes[at]
        if name in ("C", "N"):
            said[at].append(comments.unescaped(value))
        elif mark := _MARKS.get(name):
            said[at].appendleft(mark * (2 if value == "2" else 1))
        elif name == _SECONDS:
            seconds = number_in(value)
        elif (lead := _lead(value)) is not None:
            score = lead if sides[at] == "B" else 0 - lead
        notes[at] = Note("", score, seconds)
    return comments.added(notes, said)


def _lead(value: str) -> float | None:
    """Black's. Cassio may put the side that leads, or `D` for a draw, before the number."""
    side = value[:1].upper() if value[:1].isalpha() else ""
    lead = 0.0 if side == "D" else number_in(value[len(side) :])
    return 0 - lead if lead and side == "W" else lead


def _note_text(note: Note, side: Color) -> str:
    """SGF's `V` is a score for Black. Its numbers have no exponent."""
    if note == NO_NOTE:
        return ""
    comment, score, seconds = note
    # A line that begins with a bracket could pass for the next game.
    text = re.sub(r"[\\\]]|\((?=\s*;)", r"\\\g<0>", comments.escaped(comment, keep_lines=True))
    lead = score if score is None or side == Color.BLACK else 0 - score
    numbers = (
        f"{name}[{Decimal(repr(float(n))):f}]"
        for name, n in (("V", lead), (_SECONDS, seconds))
        if n is not None
    )
    return (f"C[{text}]" if text else "") + "".join(numbers)


def _square_name(value: str) -> str:
    """Turns a point such as `fe` into `f5`."""
    value = value.lower()
    if re.fullmatch("[a-h][a-h]", value):
        return f"{value[0]}{ord(value[1]) - ord('a') + 1}"
    return "pass" if value in ("", "tt") else value


def _start(found: dict[str, list[str]], first_mover: Color) -> Board:
    turn = SIDES.get(found.get("PL", [""])[0].upper(), first_mover)
    black, white, empty = (_discs(*found.get(name, ())) for name in ("AB", "AW", "AE"))
    if not black | white:
        black, white = Board().black, Board().white
    return Board(black & ~empty, white & ~empty, turn)


@lru_cache(maxsize=16)
def _discs(*values: str) -> int:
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
    if not (found := _RESULT.fullmatch(stated := root.get("RE", "").upper())):
        is_as_in_pgn = re.fullmatch(r"\d\d?[-:]\d\d?|1/2-1/2", stated)
        return {"Result": stated.replace(":", "-")} if is_as_in_pgn else {}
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


@lru_cache(maxsize=1 << 12)
def _escaped(value: str) -> str:
    return re.sub(r"([\\\]])", r"\\\1", headers.one_line(value))
