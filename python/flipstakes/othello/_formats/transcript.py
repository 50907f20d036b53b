"""Text with a game or a position on each line: moves, a board line, or a board line and moves.

`lines.py` says what each line is. Here they are put together: a game may be wrapped over several,
and may have fields and sentences before and after it.
"""

import re
from collections.abc import Iterable, Iterator

from flipstakes._core.othello import Board
from flipstakes.othello._formats import boards, dates, fields, pasted
from flipstakes.othello._formats.entries import Entry, game_from, placed
from flipstakes.othello._formats.lines import Line, read_line
from flipstakes.othello._formats.source import Source, UnknownFormatError
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import PASS, InvalidMoveError

_MAX_TITLE_LINES = 30
_RUN_OF_SQUARES = re.compile("(?:[a-hA-H][1-8])++")


def recognises(source: Source) -> bool:
    return "\0" not in source.head_text


def read(source: Source) -> Iterator[Entry]:
    return dates.settled(_entries(source.lines()))


def parse(text: str) -> Game:
    """Reads text that holds nothing but one game or position, on any number of lines."""
    if _RUN_OF_SQUARES.fullmatch(text):
        return game_from(text, Board())
    lines = [line for line in map(read_line, text.splitlines()) if line.text or line.words]
    if not lines:
        return Game()
    if words := [line.words for line in lines if line.words]:
        Game(pasted.bare_moves(words[0]))  # its error names what is no move
        raise InvalidMoveError("it holds no move")
    headers = {name: value for line in lines for name, value in line.headers.items()}
    joined = " ".join(line.text for line in lines)
    return Line(joined, fields.finished(headers) if headers else {}, lines[0].is_board).game()


def compose(game: Game) -> str:
    moves = game.transcript() + (" pass" if game.moves[-1:] == [PASS] else "")
    if game.start == Board() and moves:
        return moves + "\n"
    return " ".join([game.start.to_text(), *moves.split()]) + "\n"


def _entries(lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
    entry: Entry | None = None
    ahead: dict[str, str] = {}  # fields that wait for their game
    games = titles = 0
    is_wrapped = follows_gap = False
    for number, line, side in _with_sides(lines):
        if not line.text:
            is_wrapped, follows_gap = False, follows_gap or not line.words
            if not line.headers or any(map(pasted.looks_like_moves, line.headers.values())):
                pasted.leave_out(number, line.words)
            is_near = not follows_gap and not ahead
            if isinstance(entry, Game) and is_near and not _repeats(line.headers, entry.headers):
                entry.headers |= line.headers
            else:
                ahead |= line.headers
            if not games and line.words and (titles := titles + 1) > _MAX_TITLE_LINES:
                break
            continue
        # Two dashes apart from a game begin a letter's signature, unless the game needs a pass.
        is_signature = line.text == "--" and (follows_gap or not entry)
        if is_signature and not (isinstance(entry, Game) and entry.board.is_legal(PASS)):
            continue
        alone = _entry(line, side=side)
        longer = entry and not ahead and _continued(entry, line, alone, is_wrapped, follows_gap)
        if longer:
            is_new_error, entry, is_wrapped = longer is not entry, longer, True
        else:
            if entry:
                yield _with_fields(entry, {})
            is_new_error, entry, is_wrapped, games = True, alone, False, games + 1
            if ahead and isinstance(entry, Game):
                entry.headers = ahead | entry.headers
            ahead = {}
        if is_new_error and isinstance(entry, ValueError):
            placed(f"game {games}, line {number}", entry)
        follows_gap = False
    if entry:
        yield _with_fields(entry, ahead)
    elif titles:
        raise UnknownFormatError


def _with_sides(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Line, str | None]]:
    """A line that only names the side to move is taken together with the board above it."""
    board: tuple[int, Line] | None = None
    for number, raw in lines:
        line = read_line(raw)
        side = boards.side_in(line.words) if board and line.words else None
        if board:
            yield *board, side
        board = (number, line) if line.is_board else None
        if not board and not side:
            yield number, line, None
    if board:
        yield *board, None


def _repeats(found: dict[str, str], known: dict[str, str]) -> bool:
    """A field that the game above has already must belong to the next one."""
    return any(name in known for name in found if name not in ("Result", "Termination"))


def _with_fields(entry: Entry, last: dict[str, str]) -> Entry:
    if isinstance(entry, Game) and (last or entry.headers):
        entry.headers = fields.finished(last | entry.headers)
    return entry


def _entry(line: Line, before: Game | None = None, side: str | None = None) -> Entry:
    """The game that the line begins, or that it makes by going on from `before`."""
    try:
        if before is None:
            return line.game(side)
        moves = "".join(map(str, before.moves)) + " " + line.text
        return Game(moves, before.start, before.headers | line.headers)
    except ValueError as error:
        return error


def _continued(
    entry: Entry, line: Line, alone: Entry, is_wrapped: bool, follows_gap: bool
) -> Entry | None:
    """What `entry` becomes if `line` is more of it, or None if `line` begins another game."""
    if line.is_sequel and not line.is_board and isinstance(entry, Game) and not entry.moves:
        return _entry(line, entry)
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
    is_next &= is_spaced or "," in line.text or len(line.text) == 2
    if isinstance(alone, Game) and not (is_wrapped or is_next or (is_pair and not follows_gap)):
        return None
    longer = _entry(line, entry)
    if isinstance(longer, Game):
        return longer
    is_sequel = is_no_opening and (is_wrapped or (is_spaced and _opens(line, entry.board)))
    return longer if isinstance(alone, ValueError) and (is_next or is_sequel) else None


def _opens(line: Line, board: Board | None = None) -> bool:
    """Whether the line's first move is legal on `board`, or at the start."""
    return line.text[:2].lower() in map(str, (board or Board()).legal_moves())
