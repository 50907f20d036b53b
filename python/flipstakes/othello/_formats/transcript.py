"""Text with a game or a position on each line: moves, a board line, or a board line and moves.

A game may also be wrapped over several lines. Move numbers, comments and a title are ignored.
"""

import re
import unicodedata
from collections.abc import Iterator

from flipstakes._core.othello import Board, parse_moves
from flipstakes._support.files import naming, text_lines
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game

# What follows a semicolon is an OBF line's answers.
_COMMENT = re.compile(r"(?:[;%#]|//).*")
_MOVE_NUMBER = re.compile(r"(?<![A-Za-z\d])\d+\.")
_LOOKS_LIKE_BOARD = re.compile(r"(?=.{40})(?![a-h]\d)(?:\S\s*){0,2}(?:[-.*XOBW012]\s*){6}", re.I)
_BOARD_THEN_MOVES = re.compile(r"((?:\S\s*){65})\s([a-h][1-8].*)", re.I)
_LOOKS_LIKE_MOVES = re.compile(r"[a-z]\d(?!\d)|\S*[a-h][1-8][a-h][1-8]", re.I)
_OTHER_FORMATS = re.compile(r'\0|^\[\w+ "|^\{"', re.MULTILINE)  # binary, PGN and JSON
_MAX_TITLE_LINES = 5


def recognises(source: Source) -> bool:
    return not _OTHER_FORMATS.search(source.head_text)


def read(source: Source) -> Iterator[Game]:
    game = None
    is_wrapped = False
    titles = 0
    for number, raw_line in text_lines(source.stream):
        if not (line := _cleaned(raw_line)):
            is_wrapped = False
            continue
        if not game and not (_LOOKS_LIKE_MOVES.match(line) or _LOOKS_LIKE_BOARD.match(line)):
            titles += 1
            if titles > _MAX_TITLE_LINES:
                break
            continue
        longer = _continued(game, line) if game else None
        if longer and (is_wrapped or not _begins_game(line)):
            game, is_wrapped = longer, True
            continue
        if game:
            yield game
        with naming(f"line {number}"):
            game, is_wrapped = _game(line), False
    if game:
        yield game
    elif titles:
        raise ValueError("it is in no format of Othello games that Flipstakes knows")


def parse(text: str) -> Game:
    """Reads text that holds one game or position, on any number of lines."""
    return _game(" ".join(map(_cleaned, text.splitlines())))


def _cleaned(line: str) -> str:
    line = _COMMENT.sub("", unicodedata.normalize("NFKC", line)).strip(" \t\"',\x1a")
    return line if _LOOKS_LIKE_BOARD.match(line) else _MOVE_NUMBER.sub(" ", line).strip()


def _game(line: str) -> Game:
    if not _LOOKS_LIKE_BOARD.match(line) and not line.startswith("---"):
        return Game(line)
    found = _BOARD_THEN_MOVES.fullmatch(line)
    squares, moves = found.groups() if found else (line, "")
    return Game(moves, Board.from_text(squares))


def _begins_game(line: str) -> bool:
    try:
        Game(line)
    except ValueError:
        return False
    return True


def _continued(game: Game, line: str) -> Game | None:
    if game.board.is_over():
        return None
    try:
        return Game([*game.moves, *parse_moves(line)], game.start)
    except ValueError:
        return None
