"""The moves of a PGN game, with their variations and comments.

Scores and times are commands in a comment.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial

from flipstakes._core.othello import Board, numbered_moves, parse_moves
from flipstakes.othello._formats import comments, pasted, variations
from flipstakes.othello._formats.entries import game_from
from flipstakes.othello._game import MAX_NESTING, TOO_DEEP, Game
from flipstakes.othello._nodes import Node
from flipstakes.othello._notes import NO_NOTE, Note, aligned, number_in, seconds_in
from flipstakes.othello._vocabulary import MOVES, PASS

OUTCOME = re.compile(r"(?:1/2-1/2|½-½|\*|(?<![\w:-])\d{1,2}[-:]\d{1,2})\Z")

NAMES = ["--" if move == PASS else str(move) for move in MOVES]
_WIDTH = 60
_ASIDE = re.compile(r"\{([^{}]*+)\}|;(.*)|^%.*|\$(\d+)|([!?]+)|([(){}])", re.M)
_BEGINS_ASIDE = re.compile(r"[{};%$!?()]")  # far quicker to look for
_COMMAND = re.compile(r"\[%(eval|emt)\s++([^\]]{0,400}+)\]")
_GLYPHS = {"1": "!", "2": "?", "3": "!!", "4": "??", "5": "!?", "6": "?!"}


@dataclass(slots=True)
class _Line:
    """The main line or a variation. Each comment and variation has its place in `text`."""

    begins: int = 0
    text: str = ""
    remarks: list[tuple[int, str]] = field(default_factory=list)
    variations: "list[tuple[int, _Line]]" = field(default_factory=list)

    def codes(self) -> bytes:
        return parse_moves(bare(self.text))

    def take_result(self) -> str:
        self.text = self.text.rstrip()
        if not (closing := OUTCOME.search(self.text, max(0, len(self.text) - 7))):
            return ""
        self.text = self.text[: closing.start()]
        return closing[0].replace(":", "-")


def parse(text: str, start: Board) -> tuple[Game, str, str]:
    """The game without headers, the comment before its moves, and the result after them."""
    moves, _, last = text.rstrip().replace("\n", " ").rpartition(" ")
    if OUTCOME.match(last) and (codes := numbered_moves(moves)) is not None:  # the usual form
        return game_from(codes, start), "", last.replace(":", "-")
    main = _lines(text)
    result = main.take_result()
    return *_built(text, main, start, b""), result


def _built(text: str, line: _Line, start: Board, before: bytes) -> tuple[Game, str]:
    game, opening_words = game_from(codes := line.codes(), start), NO_NOTE
    if line.remarks:
        opening_words, *notes = _notes(line.text, line.remarks)
        game._notes = aligned(codes, notes, game._moves)
    if line.variations:
        variations.attach(game, codes, _by_move(line), partial(_variation, text), before, text)
    return game, opening_words.comment


def _variation(text: str, line: _Line, start: Board, before: bytes) -> Game:
    game, opening_words = _built(text, line, start, before)
    if opening_words and game._moves:
        first = game.notes[0]
        game.notes[0] = first._replace(comment=f"{opening_words} {first.comment}".strip())
    return game


def rows(first: Node, ply: int, indent: str = "") -> list[str]:
    """The line that begins with a move, with each variation set in. Black's first move is ply 0."""
    found: list[str] = []
    row = ""
    for at, node in enumerate(first.line(), ply):
        number = f"{at // 2 + 1}. " if at % 2 == 0 else "" if row else f"{at // 2 + 1}... "
        row += f" {number}{NAMES[node.move]}{note_text(node.note)}"
        others = node.alternatives()
        if others or len(row) > _WIDTH or not node.children:
            found.append(indent + row[1:])
            row = ""
        for other in others:
            head, *rest = rows(other, at, f"{indent}  ")
            found += [f"{indent}  ({head.lstrip()}", *rest]
            found[-1] += ")"
    return found


def _lines(text: str) -> _Line:
    if not _BEGINS_ASIDE.search(text):
        return _Line(text=text)
    line, position = _Line(), 0
    outer: list[_Line] = []
    for found in _ASIDE.finditer(text):
        between, position, bracket = text[position : found.start()], found.end(), found[5]
        if between.strip():  # Each addition copies the text, and asides may be very many.
            line.text += between + " "
        if bracket in ("{", "}"):
            raise ValueError("the braces of a comment do not pair up")
        if bracket == "(":
            if len(outer) == MAX_NESTING:
                raise ValueError(TOO_DEEP)
            outer.append(line)
            line = _Line(found.start())
        elif bracket and outer:
            _close(line, outer[-1])
            line = outer.pop()
        elif bracket:
            line.text = line.text.removesuffix(" ") + bracket  # as in "1) f5"
        elif remark := found[1] or found[2] or found[4] or _GLYPHS.get(found[3]):
            line.remarks.append((len(line.text), remark))
    if outer:
        raise ValueError("a variation is left open")
    line.text += text[position:]
    return line


def _close(inner: _Line, outer: _Line) -> None:
    """Words in brackets, such as a move's time, are a comment."""
    here = len(outer.text)
    if pasted.is_moves(bare(inner.text)) or pasted.begins_with_move(inner.text.lstrip()):
        if (result := inner.take_result()) not in ("", "*"):
            inner.remarks.append((len(inner.text), result))
        outer.variations.append((here, inner))
    else:
        outer.remarks += [(here, words) for _, words in [(0, inner.text), *inner.remarks]]
        outer.variations += [(here, each) for _, each in inner.variations]


def _by_move(line: _Line) -> Iterator[tuple[int, _Line]]:
    """A variation replaces the move before it."""
    moves = position = 0
    for place, variation in line.variations:
        moves += len(parse_moves(bare(line.text[position:place])))
        position = place
        yield max(moves - 1, 0), variation


def _notes(moves: str, remarks: list[tuple[int, str]]) -> list[Note]:
    """A note for the whole line, and then one for each of its moves."""
    notes, position = [NO_NOTE], 0
    said: defaultdict[int, list[str]] = defaultdict(list)
    for place, remark in [*remarks, (len(moves), "")]:
        notes += [NO_NOTE] * len(parse_moves(bare(moves[position:place])))
        position, (_, score, seconds) = place, notes[-1]
        for command, value in _COMMAND.findall(remark):
            if command == "eval":
                score = number_in(value.partition(",")[0])
            else:
                seconds = seconds_in(value)
        words = " ".join(filter(None, map(str.strip, _COMMAND.sub(" ", remark).split("\n"))))
        said[len(notes) - 1].append(comments.unescaped(words))
        notes[-1] = Note("", score, seconds)
    return comments.added(notes, said)


def bare(moves: str) -> str:
    return pasted.bare_moves(pasted.normal(moves))


def note_text(note: Note) -> str:
    """It begins with a space, unless there is nothing to say."""
    if note == NO_NOTE:
        return ""
    parts = [comments.escaped(note.comment, "{}").replace("[%e", "%5B%e")]
    if note.score is not None:
        parts.append(f"[%eval {float(note.score)!r}]")
    if note.seconds is not None:
        parts.append(f"[%emt {_clock(float(note.seconds))}]")
    return f" {{{text}}}" if (text := " ".join(filter(None, parts))) else ""


def _clock(seconds: float) -> str:
    """Hours, minutes and seconds, as chess programs read them, if that loses no digit."""
    minutes, rest = divmod(Decimal(repr(seconds)), 60)
    text = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{'0' * (rest < 10)}{rest:f}"
    return text if seconds_in(text) == seconds else repr(seconds)
