"""Problem files: a board on each line, perhaps with its answers (OBF, or the script form)."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from flipstakes._core.othello import Board
from flipstakes._support.files import error_context
from flipstakes._support.text import printable, shorten
from flipstakes.othello._formats import pasted
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import Move

_BOARD = r"((?:[-.*XOBW]\s*){65})"
_LINE = re.compile(rf"{_BOARD}(?:[;%](.*))?", re.I)
_HAS_ANSWERS = re.compile(rf"^[ \t\"']*+{_BOARD}[;%](?![ \t]*[a-h][1-8](?![ \t]*:))", re.I | re.M)
_ANSWER = re.compile(r"[\s;,]*(?:([a-z-][a-z\d-]{1,3})\s*:\s*)?([+-]?\d{1,4})(?![^\s;,%])", re.I)
# Some files end each list of answers with a move of this score, which means "no more".
_FILLER = -127
_MAX_TITLE_LINES = 5

SCORE, BEST_MOVE = "ExactScore", "BestMove"
"""The headers in which a position from any other format has its answer."""


@dataclass(frozen=True)
class Problem:
    """A `board`, with its `score` and the `move_scores` of its moves where they are known.

    Scores are exact, for the side to move. Only a puzzle has a `grade` and a `source`.
    """

    __module__ = "flipstakes.othello"

    board: Board
    score: int | None = None
    move_scores: Mapping[Move, int] = field(default_factory=dict, hash=False)
    grade: int | None = field(default=None, compare=False)
    """How hard one of `puzzles` is: 1 is easy, 2 medium and 3 hard."""
    source: str = field(default="", compare=False)
    """The game and the move that one of `puzzles` comes from."""


def recognises(source: Source) -> bool:
    return bool(_HAS_ANSWERS.search(source.head_text))


def read(source: Source) -> Iterator[Problem]:
    titles_left = _MAX_TITLE_LINES
    for number, raw_line in source.lines():
        line = pasted.normal(raw_line).strip(" \t\"',\x1a")
        if not line or line.startswith(("%", "#", "//")):
            continue
        found = _LINE.fullmatch(line)
        if not found and titles_left and not re.match(r"[-.*XO]{8}", line, re.I):
            titles_left -= 1
            pasted.leave_out(number, line)
            continue
        titles_left = 0
        with error_context(f"line {number}"):
            board = Board.from_text(found[1] if found else re.split("[;%]", line)[0])
            problem = _problem(board, found[2] or "" if found else "")
        yield problem


def problem_of(game: Game) -> Problem:
    """Its last position."""
    if game.moves or SCORE not in game.headers:
        return Problem(game.board)
    move = f"{game.headers[BEST_MOVE]}:" if BEST_MOVE in game.headers else ""
    return _problem(game.board, move + game.headers[SCORE])


def line_of(problem: Problem) -> str:
    """With every answer, and after a `%` its grade and its source."""
    answers = "".join(f" {move}:{score:+};" for move, score in problem.move_scores.items())
    remark = printable(f"grade {problem.grade} {problem.source}").strip()
    return f"{problem.board.to_text()};{answers} % {remark}\n"


def compose(game: Game) -> str:
    """Its last position."""
    return f"{game.board.to_text()};\n"


def parse(text: str) -> Game:
    return Game("", Board.from_text(text))


def _problem(board: Board, answers: str) -> Problem:
    scores, move_scores, position = [], {}, 0
    while found := _ANSWER.match(answers, position):
        position, score = found.end(), int(found[2])
        if score == _FILLER:
            continue
        if abs(score) > 64:
            raise ValueError(f"the score {score:+} is not from -64 to +64")
        scores.append(score)
        if found[1]:
            board.play(found[1])
            move_scores[Move(found[1])] = score
    # Free text may follow, but a mistyped answer must not pass for it.
    rest = answers[position:].lstrip(" \t;,")
    if re.match(r"\w\w\s*:", rest):
        raise ValueError(f"{shorten(rest)!r} is not an answer such as 'a1:+18'")
    return Problem(board, max(scores, default=None), move_scores)
