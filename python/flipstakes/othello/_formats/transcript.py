"""Text with a game or a position on each line: moves, a board line, or a board line and moves.

A game may also be wrapped over several lines. Move numbers, comments and a title are ignored.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from flipstakes._core.othello import Board
from flipstakes.othello._formats import pasted
from flipstakes.othello._formats.entries import Entry, placed
from flipstakes.othello._formats.source import UNKNOWN_FORMAT, Source
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import PASS

# What follows a semicolon is an OBF line's answers, unless it is the next move.
_COMMENT = re.compile(r"(?:[%#]|//|```|;(?!\s*+(?:[a-h][1-8]|pass\b|p[as]\b|--)(?!\s*:))).*", re.I)
_LABEL = re.compile(r"^[^:]{1,80}:\s*+(?=(?:1\.\s*)?[a-h][1-8][ ,]*+[a-h][1-8])", re.I)
_LOOKS_LIKE_BOARD = re.compile(
    r"---|(?=.{40})(?![a-h]\d)(?:\S\s*+){0,2}(?:[-.*XOBW012]\s*+){6}", re.I
)
_BOARD_THEN_MOVES = re.compile(r"((?:\s*+\S){65})[\s;]++((?:[a-h][1-8]|p[as]|--|1\.).*)", re.I)
# Moves run together, then a name. After a single space, a square in it shows a mistyped game.
_NAMED = re.compile(
    r"((?:[a-h][1-8]){2,}+)(?:\s{2,}+|\t|\s(?!.*[a-h][1-8]))"
    r"(?!p(?:a|s|ass)\b|[a-z]\d)(?=.*?[^\W\d]\.?[^\W\d])(.*)",
    re.I,
)
_RESULT = re.compile(r"[\s,]\(?([0-9]{1,2}-[0-9]{1,2})\)?\Z")
_NUMBER = re.compile(r"([0-9]{1,3})[.):\s]")
_RULE = re.compile(r"([-=_*~])\1{2,}+")
_MAX_TITLE_LINES = 10


@dataclass(frozen=True)
class _Line:
    text: str
    """A board, or bare moves, or both."""
    headers: dict[str, str]
    is_board: bool = False
    move_number: int | None = None

    @classmethod
    def of(cls, raw: str) -> "_Line":
        text = _COMMENT.sub("", pasted.normal(raw)).strip().strip("\"',\x1a")
        if _RULE.fullmatch(text) and len(text) not in (64, 65):
            return cls("", {})
        if _LOOKS_LIKE_BOARD.match(text):
            return cls(text, {}, is_board=True)
        headers = {}
        if result := _RESULT.search(text, max(0, len(text) - 8)):
            text, headers["Result"] = text[: result.start()], result[1]
        if (named := _NAMED.fullmatch(text)) and not pasted.looks_like_moves(named[2]):
            text, headers["Opening"] = named.groups()
        if not pasted.begins_with_move(text):
            text = _LABEL.sub("", text)
        number = _NUMBER.match(text)
        return cls(pasted.bare_moves(text), headers, False, int(number[1]) if number else None)

    def game(self) -> Game:
        if not self.is_board:
            return Game(self.text, headers=self.headers)
        found = _BOARD_THEN_MOVES.fullmatch(self.text)
        squares, moves = found.groups() if found else (self.text, "")
        return Game(pasted.bare_moves(moves), Board.from_text(squares))

    def entry(self, before: Game | None = None) -> Entry:
        """The game that the line begins, or that it makes by going on from `before`."""
        try:
            if before is None:
                return self.game()
            moves = "".join(map(str, before.moves)) + " " + self.text
            return Game(moves, before.start, before.headers | self.headers)
        except ValueError as error:
            return error


def recognises(source: Source) -> bool:
    return "\0" not in source.head_text


def read(source: Source) -> Iterator[Entry]:
    entry: Entry | None = None
    games = titles = 0
    is_wrapped = follows_gap = False
    for number, raw in source.lines():
        line = _Line.of(raw)
        if not line.text:
            is_wrapped, follows_gap = False, True
            continue
        if not games and not line.is_board and not pasted.looks_like_moves(line.text):
            if (titles := titles + 1) > _MAX_TITLE_LINES:
                break
            continue
        alone = line.entry()
        if entry and (longer := _continued(entry, line, alone, is_wrapped, follows_gap)):
            is_new_error, entry, is_wrapped = longer is not entry, longer, True
        else:
            if entry:
                yield entry
            is_new_error, entry, is_wrapped, games = True, alone, False, games + 1
        if is_new_error and isinstance(entry, ValueError):
            placed(f"game {games}, line {number}", entry)
        follows_gap = False
    if entry:
        yield entry
    elif titles:
        raise ValueError(UNKNOWN_FORMAT)


def parse(text: str) -> Game:
    """Reads text that holds one game or position, on any number of lines."""
    lines = [line for line in map(_Line.of, text.splitlines()) if line.text]
    headers = {name: value for line in lines for name, value in line.headers.items()}
    joined = " ".join(line.text for line in lines)
    return _Line(joined, headers, any(line.is_board for line in lines[:1])).game()


def compose(game: Game) -> str:
    moves = game.transcript() + (" pass" if game.moves[-1:] == [PASS] else "")
    if game.start == Board() and moves:
        return moves + "\n"
    return " ".join([game.start.to_text(), *moves.split()]) + "\n"


def _continued(
    entry: Entry, line: _Line, alone: Entry, is_wrapped: bool, follows_gap: bool
) -> Entry | None:
    """What `entry` becomes if `line` is more of it, or None if `line` begins another game."""
    if line.is_board or (line.move_number == 1 and isinstance(alone, Game)):
        return None
    is_pair, is_spaced = len(line.text) == 5, " " in line.text
    is_no_opening = not _opens(line) and not follows_gap
    if isinstance(entry, ValueError):  # the rest of a bad game is not one more bad game
        is_numbered_rest = line.move_number and (is_pair or (is_wrapped and is_spaced))
        return entry if is_no_opening or is_numbered_rest else None
    if entry.board.is_over():
        return entry if line.text.lower() in ("pass", "pa", "ps", "--") else None
    # A short line can be both an opening and a legal sequel. Its layout then decides.
    is_next = line.move_number in (len(entry.moves) + 1, len(entry.moves) // 2 + 1)
    is_next &= is_spaced or len(line.text) == 2
    if isinstance(alone, Game) and not (is_wrapped or is_next or (is_pair and not follows_gap)):
        return None
    longer = line.entry(entry)
    if isinstance(longer, Game):
        return longer
    is_sequel = is_no_opening and (is_wrapped or (is_spaced and _opens(line, entry.board)))
    return longer if isinstance(alone, ValueError) and (is_next or is_sequel) else None


def _opens(line: _Line, board: Board | None = None) -> bool:
    """Whether the line's first move is legal on `board`, or at the start."""
    return line.text[:2].lower() in map(str, (board or Board()).legal_moves())
