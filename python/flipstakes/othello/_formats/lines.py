"""What one line of pasted text is: a board, moves, headers, or only words.

A line is peeled from the outside in: a link gives up its parts, then a comment and a result come
off its end, and a label off its beginning. What is left is a board, moves, or both.
"""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote_plus

from flipstakes._core.othello import Board
from flipstakes.othello._formats import boards, fields, pasted
from flipstakes.othello._formats.entries import game_from
from flipstakes.othello._game import Game

# The lines of a long list, which need none of the peeling: moves, and perhaps a name set apart.
_PLAIN = re.compile(
    r"((?:[a-h][1-8]){2,}+)(?: {2,}+(?!p[as]|black|white|draw)([a-z]{2}[a-z ,'()-]*+(?<=[a-z)])))?",
    re.I | re.ASCII,
)
_LINK = re.compile(r"<?\b(?:[a-z]{3,12}://|www\.)\S++", re.I)
_LONGEST_LINK = 4000
_IN_LINK = re.compile(
    r"(?<![a-z\d])((?:[a-h][1-8][ ,_-]?){2,}+)(?![a-z\d])|((?-i:[-XO]{64}[ _]?[XO]?))", re.I
)
# What follows a semicolon is an OBF line's answers, unless it is the next move.
_COMMENT = re.compile(r"(?:[%#]|//|```|;(?!\s*+(?:[a-h][1-8]|pass\b|p[as]\b|--)(?!\s*:))).*", re.I)
_WITH_DIGITS = re.compile(r"(?=\S{0,63}\d)[-.*XOBW\d]{64}", re.I)
_START = Board()
_RULE = re.compile(r"([-=_*~])\1{2,}+")
_LOOKS_LIKE_BOARD = re.compile(
    r"(?:(?:BO)?\[\d++\s++)?(?:---|(?=.{40})(?![a-h]\d)(?:\S\s*+){0,2}(?:[-.*XOBW012●○·][\s/|,]*+){6})"
    r"|(?:[1-8p]{1,8}+/){5}",
    re.I,
)
_RESULT = re.compile(
    r"[\s,](\(?)(?:(\d\d?) ?([-:]) ?(\d\d?)|1/2-1/2)\)?\Z|(?<=[1-8s])\s*+\*\Z", re.A
)
_SIGNED_SCORE = re.compile(r"(?<=[a-hA-H][1-8])[\s:,]++[+-]\d{1,2}(?:\.\d+)?(?: \d+)?\Z")
_VERDICT = re.compile(r"(?<=[1-8])[\s,.(]++(?=(?:black|white) (?:w[io]n|resign|los)|draw)", re.I)
# Moves run together, then a name. After a single space, a square in it shows a mistyped game.
_NAMED = re.compile(
    r"((?:[a-h][1-8]){2,}+)(?:\s{2,}+|\t|\s(?!.*[a-h][1-8]))"
    r"(?!p(?:a|s|ass)\b|[a-z]\d)(?=.*?[^\W\d]\.?[^\W\d])(.*)",
    re.I,
)
_MOVES_LABEL = r"(?:game )?(?:moves?|move list|transcript|record|kifu|sequence|then|棋譜)"
# A label ends in a colon or `=`, or is a usual word, or stands before what can only be a game.
_LABELS = (
    re.compile(r"([^:=]{1,80})[:=]\s*+"),
    re.compile(
        rf"({_MOVES_LABEL}|(?:game|line|opening|position|board|start)(?: \w{{1,3}})??)\s++", re.I
    ),
    re.compile(r"(.{1,120}?)\s++(?=(?:[a-h][1-8]){3}|1\. ?[a-h][1-8] |[-XO]{64})", re.I),
    re.compile(r"([^\W\d]{2}.{0,100}?\d)[.),]?\s++(?=(?:[a-h][1-8][ ,]*+){2})", re.I),
)
_TWO_MOVES = re.compile(r"(?:1\.\s*)?[a-h][1-8][ ,]*+[a-h][1-8]", re.I)
_NUMBER = re.compile(r"(?:\|\s*+)?([0-9]{1,3})[.):\s,|]")
# Without brackets, the first number must open a game as some program counts the squares.
_NUMBERS = re.compile(
    r"\[\s*+(?:\d\d?[\s,]*+){2,}+\]"
    r"|(?=(?:19|2[067]|3[478]|4[345]|56|65)\b)(?:\d\d?(?:[\s,]++|$)){4,}+"
)


@dataclass(frozen=True)
class Line:
    text: str = ""
    """A board with any moves after it, or bare moves. Empty if the line holds neither."""
    headers: dict[str, str] = field(default_factory=dict)
    is_board: bool = False
    move_number: int | None = None
    is_sequel: bool = False
    """Whether its label says that these are the moves, as after a start."""
    words: str = ""
    """The line, if it is only words."""

    def game(self, side: str | None = None) -> Game:
        """`side` is to move on a board that does not say."""
        if self.is_board:
            if digits := _WITH_DIGITS.match(self.text):
                Board.from_text(f"{digits[0]} X")  # its error says why digits are refused
            start, moves = boards.split_board(self.text, side) or (Board.from_text(self.text), "")
            return Game(pasted.bare_moves(moves), start, self.headers)
        if not self.text.startswith("["):
            return game_from(self.text, _START, self.headers)
        return game_of_numbers(list(map(int, re.findall(r"\d+", self.text))))


def read_line(raw: str) -> Line:
    if plain := _PLAIN.fullmatch(raw):
        return Line(plain[1], {"Opening": plain[2]} if plain[2] else {})
    text = pasted.normal(raw)
    if "://" in text or "www." in text.lower():
        text = _LINK.sub(_parts_of_link, text)
    text = _COMMENT.sub("", text).strip().strip("\"',\x1a`")
    if not text or (_RULE.fullmatch(text) and len(text) not in (64, 65)):
        return Line()
    if _NUMBERS.fullmatch(text):
        return Line(f"[{text.strip('[ ]')}]")
    if line := _without_label(text):
        return line
    for label in filter(None, (each.match(text) for each in _LABELS)):
        if pasted.looks_like_moves(label[1]) and len(re.findall(r"\w\d", label[1])) > 1:
            continue  # it may be a mistyped game, which is an error
        line = _without_label(text[label.end() :])
        if not line and _TWO_MOVES.match(text, label.end()):
            line = Line(pasted.bare_moves(text[label.end() :]))  # a mistyped game
        is_sequel = bool(re.fullmatch(_MOVES_LABEL, label[1].strip(), re.I))
        if line and (is_sequel or (len(line.text) > 2 and not _names_a_field(label[1]))):
            headers = (fields.fields_in(label[1]) or {}) | line.headers
            return Line(line.text, headers, line.is_board, line.move_number, is_sequel)
    may_be_field = not pasted.begins_with_move(text) or ":" in text[:8]
    if may_be_field and (found := fields.fields_in(text)):
        return Line(headers=found, words=text)
    return Line(pasted.bare_moves(text)) if pasted.looks_like_moves(text) else Line(words=text)


def game_of_numbers(numbers: list[int], start: Board | None = None) -> Game:
    try:
        return Game(numbers, start or Board())
    except ValueError as error:
        counted = "its moves are numbers, which make no game when a1 is 0 and h8 is 63"
        raise ValueError(f"{counted} ({error}); write the squares' names") from None


def _names_a_field(label: str) -> bool:
    return fields.header_name(label) not in (None, "Opening", "Round")


def _without_label(text: str) -> Line | None:
    """The line that the text makes if it is a board, or moves with at most a result or a name."""
    if _LOOKS_LIKE_BOARD.match(text):
        return Line(text, is_board=True)
    headers: dict[str, str] = {}
    verdict = _VERDICT.search(text)
    if verdict and (said := fields.result_in(text[verdict.end() :])):
        text, headers = text[: verdict.start()], said
    elif (result := _RESULT.search(text, max(0, len(text) - 10))) and not _is_time(result):
        text = text[: result.start()]
        if "*" not in result[0]:
            headers["Result"] = f"{result[2]}-{result[4]}" if result[2] else "1/2-1/2"
    elif score := _SIGNED_SCORE.search(text, max(0, len(text) - 20)):
        text = text[: score.start()]
    if (named := _NAMED.fullmatch(text)) and not pasted.looks_like_moves(named[2]):
        text, headers["Opening"] = named.groups()
    number = _NUMBER.match(text)
    moves = pasted.bare_moves(text)
    if not pasted.is_moves(moves) and not (number and pasted.begins_with_move(moves)):
        return None
    return Line(moves, headers, False, int(number[1]) if number else None)


def _is_time(result: re.Match[str]) -> bool:
    """Two numbers around a colon may be a move's minutes and seconds."""
    if result[3] != ":":
        return False
    discs = int(result[2]) + int(result[4])
    return discs > 64 or (discs < 64 and bool(result[1] or re.match(r"0\d", result[4])))


def _parts_of_link(link: re.Match[str]) -> str:
    """Its board and its longest run of moves. A short run that opens no game is some other code."""
    found = _IN_LINK.findall(unquote_plus(link[0][:_LONGEST_LINK]))
    board = next((squares.replace("_", " ") for _, squares in found if squares), "")
    moves = max((re.sub("[ ,_-]", "", run) for run, _ in found), key=len, default="")
    is_game = board or len(moves) > 8 or (moves and Board().is_legal(moves[:2]))
    if is_game:
        return f" {board} {moves} "
    # A damaged game stays, to be refused or left out with a word like any other.
    return link[0].replace("//", " ") if re.search("(?i)(?:[a-h][1-8]){3}", link[0]) else " "
