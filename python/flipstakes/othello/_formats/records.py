"""Makes a game or a problem of fields: a table's row, a JSON object or a line of columns.

A field is known by its name, and else by its content. A problem is a game without moves, whose
answers are headers.
"""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Literal, TypeAlias

from flipstakes._core.othello import Board
from flipstakes._support.text import shorten
from flipstakes.othello._formats import boards, fields, pasted, transcript
from flipstakes.othello._formats.dates import Undecided
from flipstakes.othello._formats.lines import game_of_numbers, read_line
from flipstakes.othello._formats.obf import BEST_MOVE, SCORE
from flipstakes.othello._game import Game
from flipstakes.othello._notes import number_in
from flipstakes.othello._vocabulary import Move

Field: TypeAlias = tuple[str, object]
"""Its name may be empty."""
Role: TypeAlias = Literal["moves", "board", "end", "side", "best", "score"]

MOVES_WORDS = ("moves", "transcript", "record", "list", "kifu", "history", "棋譜", "기보", "수순")
# The names of each role, once spaces and punctuation are gone.
_ROLES: dict[Role, str] = {
    "moves": rf"(?:game|move)?(?:{'|'.join(MOVES_WORDS)})",
    "end": r"(?:final|last|end|result).*|.*end",
    "board": r"(?:start(?:ing)?|initial)?(?:pos|position|board|fen)?|setup|obf|盤面|局面|국면",
    "side": r"(?:side|player|colou?r)?(?:to(?:move|play))?|turn|(?:next|current)(?:player)?"
    "|手番|차례",
    "best": r"best(?:move)?|answer|solution|正解|정답",
    "score": r"(?:expected|exact|best|perfect)?(?:score|value)",
}
_MOVES = re.compile(r"(?:(?:[a-h][1-8]|pass|p[as]|--)[ ,]*+){2,}+", re.I)
_TWO_MOVES = re.compile(r"[a-h][1-8].{0,40}?(?:[a-h][1-8]|p[as]|--)", re.I | re.S)
_SQUARES = re.compile(r"(?=[-.]{0,40}+[XO])[-.XO]{40}")
_MAY_BE_BOARD = re.compile(r"[-.*_XOBW012●○·\s/|,]{6}|[1-8p]/[1-8p]", re.I)
_INTEGER = re.compile(r"[+-]?\d{1,2}(?:[.,]0+)?")
_SHORTEST_BOARD = len("8/8/8/8/8/8/8/8")
_CELLS = {"": "-", "none": "-", "empty": "-", "black": "X", "white": "O", "-1": "2"}


@lru_cache(maxsize=1024)
def role_of(name: str) -> Role | None:
    bare = re.sub(r"[\s_*-]+", "", pasted.normal(name)).lower()
    return next(
        (role for role, names in _ROLES.items() if bare and re.fullmatch(names, bare)), None
    )


def holds_moves(value: object) -> bool:
    """Whether it is two moves or more, and nothing else."""
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = " ".join(value)
    if not isinstance(value, str):
        return False
    text = pasted.normal(value)
    if not _TWO_MOVES.search(text) or not pasted.begins_with_move(text):
        return False
    return bool(_MOVES.fullmatch(pasted.bare_moves(text)))


def holds_board(value: object) -> bool:
    """Even a damaged board is one, so that its moves are not played from the usual start."""
    text = _board_text(value) if isinstance(value, list) else value
    if not isinstance(text, str) or len(text) < _SHORTEST_BOARD:
        return False
    if isinstance(value, list) and len(text.replace(" ", "")) > 80:  # a list of boards
        return False
    if not _MAY_BE_BOARD.search(text if text.isascii() else pasted.normal(text)):
        return False
    return bool(_SQUARES.search(text[:400])) or read_line(text).is_board


def is_record(found: Sequence[Field]) -> bool:
    """Whether the fields are of one game or problem, and not a collection of them."""
    if _moves_at(found) is not None:
        return True
    given = [each for each in found if _is_board(*each) and not _is_collection(each[1])]
    return len(given) == 1 or sum(role_of(name) != "end" for name, _ in given) == 1


def game_of(found: Sequence[Field], moves_at: int | None = None) -> Game:
    """`moves_at` is the field of the moves, where the other rows of a table have shown it."""
    moves_at = _moves_at(found) if moves_at is None else moves_at
    rest = [each for at, each in enumerate(found) if at != moves_at and each[1] not in ("", None)]
    if given := [each for each in rest if _is_board(*each)]:
        rest = [each for each in rest if each not in given]
    moves = "" if moves_at is None else _moves(*found[moves_at])
    if isinstance(moves, str):
        for opening in [each for each in rest if role_of(each[0]) == "board"]:
            if holds_moves(opening[1]) and isinstance(opening[1], str):
                rest.remove(opening)
                moves = moves if moves.startswith(opening[1]) else f"{opening[1]}\n{moves}"
    if not given and not moves and (moves_at is None or found[moves_at][1] != []):
        raise ValueError("it has no moves and no board")
    is_plain = isinstance(moves, str) and not given
    game = transcript.parse(str(moves)) if is_plain else _played(moves, given, rest)
    if given and not game.moves:
        game.headers |= _answers(game.board, rest)
    game.headers = fields.finished(game.headers | _headers(rest))
    _keep_date_name(game, rest)
    return game


def _moves_at(found: Sequence[Field]) -> int | None:
    """A number by that name is only a count of the moves."""
    named = [
        at
        for at, (name, value) in enumerate(found)
        if role_of(name) == "moves" and isinstance(value, str | list) and not _is_collection(value)
    ]
    if len(named) == 1:
        return named[0]
    held = [at for at, (_, value) in enumerate(found) if not named and holds_moves(value)]
    held = [
        at for at in held if role_of(found[at][0]) != "best" and not _is_collection(found[at][1])
    ]
    if len(named) > 1:
        held = [at for at in named if holds_moves(found[at][1])]
    return held[0] if len(held) == 1 else named[0] if named else None


def _is_collection(value: object) -> bool:
    """Whether it is a list of games or of boards."""
    return (
        isinstance(value, list)
        and bool(value)
        and all(
            is_record(list(each.items()))
            if isinstance(each, dict) and not _move_in(each)
            else holds_moves(each) or holds_board(each)
            for each in value[:3]
        )
    )


def _move_in(step: dict[str, object]) -> object:
    return next((step[key] for key in ("move", "square", "m") if key in step), None)


def _moves(name: str, value: object) -> str | list[int]:
    if not isinstance(value, list):
        return str(value)
    if value and all(type(move) is int for move in value):
        return value
    names = [_move_in(move) if isinstance(move, dict) else move for move in value]
    for move, square in zip(value, names, strict=True):
        if not isinstance(square, str):
            shown = shorten(json.dumps(move), 20)
            raise ValueError(f"its {shorten(name) or 'moves'} hold {shown}, which names no square")
    return " ".join(map(str, names))


def _is_board(name: str, value: object) -> bool:
    if isinstance(value, str) and len(value) < _SHORTEST_BOARD:
        return False
    is_long = len(value) >= 40 if isinstance(value, str) else isinstance(value, list | dict)
    if role_of(name) == "board" and is_long and value and not holds_moves(value):
        return True
    return holds_board(value) and fields.header_name(name) in (None, "Result")


def _board_text(value: object) -> str:
    """A list may have rows, squares, or rows of squares."""
    if not isinstance(value, list):
        return str(value)
    cells = (cell for row in value for cell in (row if isinstance(row, list) else [row]))
    return "".join(_CELLS.get(str(cell).strip().lower(), str(cell)) for cell in cells)


def _played(moves: str | list[int], given: list[Field], rest: list[Field]) -> Game:
    """No board is ignored: one may be the start, and any other must come in the game."""

    def play(start: Game) -> Game:
        if not isinstance(moves, str):
            return game_of_numbers(moves, start.board)
        return transcript.parse(moves if start == Game() else f"{transcript.compose(start)}{moves}")

    def missing(game: Game) -> list[Field]:
        seen = {board.to_text()[:64] for board in game.boards()}
        return [each for each in given if _start(each, "X").start.to_text()[:64] not in seen]

    if not given:
        return play(Game())
    start = next((each for each in given if role_of(each[0]) != "end" or not moves), None)
    if not start:
        game = play(Game())
    else:
        side = _side(rest, is_needed=_start(start, "X").start != _start(start, "O").start)
        if moves:
            with suppress(ValueError):
                game = play(Game())
                if game.start.empties != _start(start, "X").start.empties and not missing(game):
                    return game
        game = play(_start(start, side))
        if side and game.start.turn != Board.from_text(Board().to_text()[:64] + side).turn:
            raise ValueError("its board and its side to move name different sides")
    if lost := missing(game):
        raise ValueError(f"its {shorten(lost[0][0]) or 'second board'} is no position of its moves")
    return game


def _start(field: Field, side: str | None) -> Game:
    """A board, with any moves that stand in its field. `side` serves if it names none."""
    name, value = field
    line = read_line(" ".join(_board_text(value).split("\n")))
    if not line.is_board:
        raise ValueError(f"its {shorten(name) or 'board'} is not 64 squares such as X, O and -")
    return line.game(side)


def _side(rest: list[Field], is_needed: bool) -> str | None:
    """Takes the field of the side to move out of `rest`."""
    for name, value in rest:
        is_named = role_of(name) == "side"
        if (is_named or (is_needed and not name)) and (
            side := boards.side_in(pasted.normal(str(value)).strip(" ."))
        ):
            rest.remove((name, value))
            return side
    for name, value in rest:
        if is_needed and role_of(name) == "side" and name.lower() != "player":
            raise ValueError(f"its {name} is {shorten(str(value))!r}; write black or white")
    return None


def _answers(board: Board, rest: list[Field]) -> dict[str, str]:
    """Takes a problem's best move and score out of `rest`. Without names, they come as a pair."""
    found = {role_of(each[0]): each for each in reversed(rest)}
    best, score = found.get("best"), found.get("score")
    if len(unnamed := [each for each in rest if not each[0]]) >= 2 and not (best or score):
        move = _move(unnamed[-2][1])
        if move is not None and board.is_legal(move) and _INTEGER.fullmatch(str(unnamed[-1][1])):
            best, score = unnamed[-2:]
    answers = {}
    if best and (move := _move(best[1])) is not None:
        board.play(move)
        answers[BEST_MOVE] = str(move)
        rest.remove(best)
    if score:
        discs = number_in(pasted.normal(str(score[1])).replace(",", "."))
        if discs is None and answers:
            raise ValueError(
                f"its {score[0]} is {shorten(str(score[1]))!r}; write a number such as -4"
            )
        if discs is not None:  # one with a fraction is an estimate, and no answer
            is_exact = discs.is_integer() and abs(discs) <= 64
            answers |= {SCORE: f"{discs:z.0f}"} if is_exact else {score[0]: str(score[1])}
            rest.remove(score)
    return answers


def _move(value: object) -> Move | None:
    with suppress(ValueError):
        return Move(int(text) if (text := str(value)).isdecimal() else text)
    return None


def _headers(rest: list[Field]) -> dict[str, str]:
    """Of two fields that could be one header, the one that has its very name wins."""
    found: dict[str, str] = {}
    for name, value in rest:
        if name and isinstance(value, (str, int, float)):
            known, said = _header(name, str(value))
            if known and (known in found or any(other.title() == known for other, _ in rest)):
                said = {name: str(value)}
            found |= said
    if not found.get("Black", "").isdecimal():
        return found
    counts = [found.get(side, "")[:3] for side in ("Black", "White")]
    if all(map(str.isdecimal, counts)) and sum(map(int, counts)) == 64 and "Result" not in found:
        found["Result"] = f"{found.pop('Black')}-{found.pop('White')}"
    return found


@lru_cache(maxsize=1 << 12)
def _header(name: str, text: str) -> tuple[str | None, dict[str, str]]:
    """The header that a field stands for under another name, if any, and what it says."""
    known = fields.header_name(name)
    if not known or (known == "Result" and role_of(name) == "score" and _INTEGER.fullmatch(text)):
        return None, {name: text}
    is_number = known in ("Black", "White") and text.isdecimal()  # it may be a player's
    said = {known: text} if is_number or known == "Date" else fields.field(known, text)
    return None if name.title() == known else known, said


def _keep_date_name(game: Game, rest: list[Field]) -> None:
    if (date := game.headers.get("Date")) and not date[:4].isdecimal():
        name = next((name for name, value in rest if value == date), "Date")
        game.headers["Date"] = Undecided.of(date, name)
