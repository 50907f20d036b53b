"""The positions and games that a command is given: pasted text, a file or `-`."""

import itertools
import os
import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from typing import IO, Annotated

import typer

from flipstakes import othello
from flipstakes._support.arguments import whole_number
from flipstakes._support.text import counted, shorten
from flipstakes.cli.output import Progress, note
from flipstakes.othello._internal import Pasted, looks_like_moves, parse_transcript

_FILE_NAME = re.compile(r'(?![-.*xXoO ]{8}|[{(\[].*["\[])[^;%\n]*(?:[/\\]\S*|\w\.[A-Za-z]{3,5})')
# A link, a FEN and a list of moves have slashes too.
_NO_FILE = re.compile(r"://|^www\.|^(?:[-.*1-8pXO]{1,8}/){7}|^(?:[a-h][1-8] ?/ ?)+[a-h][1-8]", re.I)
_MARKUP = re.compile(r"[\n\r\t,\[{]|;.*:")
_ERRORS_SHOWN = 10
_Input = str | IO[bytes] | IO[str] | othello.Game

Position = Annotated[
    str,
    typer.Argument(
        metavar="POSITION",
        show_default=False,
        help="Moves, a board line, a diagram, a file, or - for standard input.",
    ),
]

Games = Annotated[
    list[str],
    typer.Argument(
        metavar="GAMES",
        show_default=False,
        help="Files of games in any format, folders, pasted text, or - for standard input.",
    ),
]
GameNumber = Annotated[
    int | None, typer.Option("--game", metavar="N", help="Only this game of the input, from 1.")
]
MoveNumber = Annotated[
    int | None,
    typer.Option(
        "--move", metavar="N", help="The position before this move, as a review numbers it."
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Of the input, such as cp949, if detection errs."),
]
SkipBad = Annotated[
    bool, typer.Option("--skip-bad", help="Leave out bad games and count them, rather than stop.")
]


class BadGames:
    """Stops at a bad game, or counts it. `skip` is None in a command without `--skip-bad`."""

    def __init__(self, skip: bool | None) -> None:
        self._skip = skip
        self.count = 0

    def __call__(self, error: ValueError, *, may_be_alone: bool = False) -> None:
        """To skip a game that `may_be_alone` is no remedy, so that is not suggested."""
        if not self._skip:
            if self._skip is None or may_be_alone:
                raise error
            raise ValueError(f"{error} (--skip-bad leaves out bad games)")
        self.count += 1
        if self.count <= _ERRORS_SHOWN:
            note(f"skipped: {error}")

    def report(self) -> None:
        if self.count:
            note(f"Skipped {counted(self.count, 'bad game')}.")


def read_games(
    arguments: Iterable[str],
    encoding: str | None,
    bad: BadGames,
    show: Progress | None = None,
    may_be_empty: bool = False,
) -> Iterator[othello.Game]:
    """The games of every argument. Unless it `may_be_empty`, to have none is an error."""
    count = 0

    def on_error(error: ValueError) -> None:
        bad(error, may_be_alone=isinstance(given, Pasted) and count == count_before)

    for given in map(_input, arguments):
        count_before = count
        for game in _games(given, encoding, on_error):
            yield game
            count += 1
            if show and count % 256 == 0:
                show(count)
    if not count and not may_be_empty:
        raise ValueError(f"the input holds no {'good ' * bool(bad.count)}game")


def pick_game(arguments: Iterable[str], encoding: str | None, number: int) -> othello.Game:
    """Games keep the numbers that errors give them, so a bad one counts, but hides no other."""
    whole_number("--game", number, 1, 10**9)
    numbers = itertools.count(1)

    def on_error(error: ValueError) -> None:
        if next(numbers) == number:
            raise ValueError(f"game {number} of the input is a bad one: {error}")

    for given in map(_input, arguments):
        for game in _games(given, encoding, on_error):
            if next(numbers) == number:
                return game
    raise ValueError(f"the input has no game {number}")


def read_game(
    argument: str, encoding: str | None, number: int | None, move: int | None
) -> othello.Game:
    """The game of `--game`, or the only one, up to the position before `--move`."""
    if number is None:
        game, *more = itertools.islice(read_games([argument], encoding, BadGames(skip=None)), 2)
        if more:
            raise ValueError("the input holds several games; choose one with --game")
    else:
        game = pick_game([argument], encoding, number)
    if move is None:
        return game
    # Of a position and the one after its pass, the later stays.
    made = {game.start.empties - board.empties + 1: at for at, board in enumerate(game.boards())}
    length = made[whole_number("--move", move, 1, len(made))]
    return othello.Game(game.moves[:length], game.start, game.headers)


def read_problems(argument: str, encoding: str | None) -> Generator[othello.Problem, None, None]:
    """Each position of a problem file, or the last position of each game."""
    given = _input(argument)
    if isinstance(given, othello.Game):
        yield othello.Problem(given.board)
    else:
        yield from othello.read_problems(given, encoding=encoding)


def read_position(argument: str, encoding: str | None, if_several: str = "") -> othello.Board:
    with closing(read_problems(argument, encoding)) as problems:
        boards = [problem.board for problem in itertools.islice(problems, 2)]
    if len(boards) != 1:
        source = "standard input" if argument == "-" else shorten(argument, 200)
        found = f"more{if_several}" if boards else "none"
        raise ValueError(f"{source} must hold one position, but has {found}")
    return boards[0]


def _games(
    given: _Input, encoding: str | None, on_error: Callable[[ValueError], None]
) -> Iterable[othello.Game]:
    if isinstance(given, othello.Game):
        return [given]
    return othello.read_games(given, encoding=encoding, on_error=on_error)


def _input(argument: str) -> _Input:
    """Pasted text is one game if it can be. Otherwise it is read as a file would be."""
    if argument == "-":
        return sys.stdin.buffer
    if is_file(argument):
        return argument
    if not _MARKUP.search(argument):
        try:
            return parse_transcript(argument)
        except othello.InvalidMoveError:
            if looks_like_moves(argument):
                raise
            raise ValueError(f"{shorten(argument)!r} is neither a file nor a game") from None
    if ":" not in argument:  # a board's answers must not be dropped
        with suppress(ValueError):
            return parse_transcript(argument)
    return Pasted(argument)


def is_file(argument: str) -> bool:
    """True also for a mistyped name, so that the error is about a file and not about a move."""
    # Unlike Path.exists, this takes text that is too long for a file name.
    if os.path.exists(argument):  # noqa: PTH110
        return True
    return not _NO_FILE.search(argument[:400]) and bool(_FILE_NAME.fullmatch(argument))


def print_board(board: othello.Board) -> None:
    name = othello.opening_name(board)
    print(f"{board}\nOpening: {name}" if name else board, end="\n\n")


def board_json(board: othello.Board) -> dict[str, str | None]:
    return {"board": board.to_text(), "opening": othello.opening_name(board)}
