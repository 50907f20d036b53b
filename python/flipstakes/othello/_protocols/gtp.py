"""Our engine over GTP version 2, with GoGui's commands for rules."""

import inspect
import math
from collections.abc import Callable, Iterable

from flipstakes._core import __version__
from flipstakes._core.othello import Board, must_pass
from flipstakes._support.text import printable, shorten, without_controls
from flipstakes.othello._protocols.gtp_clock import GtpClock, TimeSettings
from flipstakes.othello._protocols.served import ServedEngine
from flipstakes.othello._vocabulary import PASS, Color, Move

_COLOURS = {"b": Color.BLACK, "black": Color.BLACK, "w": Color.WHITE, "white": Color.WHITE}


class GtpServer:
    """A command is a function of words. The message of its `ValueError` is the failure's reply."""

    def __init__(self, served: ServedEngine, say: Callable[[str], None]) -> None:
        self._served = served
        self._say = say
        self._boards = [Board()]  # one more for each command that `undo` takes back
        self._komi = 0.0
        self._settings = TimeSettings()
        self._clocks: dict[Color, GtpClock] = {}
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: "Flipstakes",
            "version": lambda: __version__,
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": lambda: None,
            "list_games": lambda: "Othello",
            "set_game": self._set_game,
            "boardsize": self._boardsize,
            "clear_board": self._clear_board,
            "grhino-setup_board": self._setup_board,
            "komi": self._set_komi,
            "play": self._play,
            "genmove": self._genmove,
            "reg_genmove": lambda colour: str(self._best_move(_colour(colour))),
            "undo": self._undo,
            "time_settings": self._time_settings,
            "kgs-time_settings": self._kgs_time_settings,
            "time_left": self._set_time_left,
            "final_score": lambda: self._score(self._komi),
            "showboard": lambda: f"\n{self._board}".replace("\n\n", "\n"),
            "gogui-rules_game_id": lambda: "Othello",
            "gogui-rules_board_size": lambda: "8",
            "gogui-rules_board": self._rows_from_the_top,
            "gogui-rules_side_to_move": lambda: self._board.turn.name.lower(),
            "gogui-rules_legal_moves": self._legal_moves,
            "gogui-rules_final_result": lambda: self._score(komi=0),
        }

    def run(self, lines: Iterable[str]) -> None:
        for line in lines:
            words = without_controls(line).partition("#")[0].split()
            number = words.pop(0) if words and words[0].isascii() and words[0].isdigit() else ""
            if not words and not number:
                continue
            name, *arguments = words or [""]
            try:
                self._say(f"={number} {self._execute(name.lower(), arguments) or ''}\n")
            except ValueError as error:
                self._say(f"?{number} {printable(shorten(str(error), 200))}\n")
            if name.lower() == "quit":
                return

    @property
    def _board(self) -> Board:
        return self._boards[-1]

    def _execute(self, name: str, arguments: list[str]) -> str | None:
        if name not in self._commands:
            raise ValueError("unknown command")
        try:
            inspect.signature(self._commands[name]).bind(*arguments)
        except TypeError:
            raise ValueError("syntax error") from None
        return self._commands[name](*arguments)

    def _set_game(self, name: str) -> None:
        if name.lower() not in ("othello", "reversi"):
            raise ValueError("unsupported game")

    def _boardsize(self, size: str) -> None:
        if _number(size) != 8:
            raise ValueError("unacceptable size")
        self._clear_board()

    def _clear_board(self) -> None:
        self._boards = [Board()]
        self._set_time(self._settings)
        self._served.engine.clear()

    def _setup_board(self, squares: str, colour: str = "black") -> None:
        side = "X" if _colour(colour) == Color.BLACK else "O"
        self._boards = [Board.from_text(f"{squares} {side}")]

    def _set_komi(self, komi: str) -> None:
        """Half a point marks a komi for Go, such as the 6.5 that GoGui sends whatever the game."""
        self._komi = _number(komi) if _number(komi).is_integer() else 0

    def _board_for(self, colour: Color) -> Board:
        """The position with `colour` to move, after any forced pass that was only implied."""
        board = self._board
        if board.turn == colour or board.is_over():
            return board
        if not must_pass(board):
            raise ValueError("illegal move")
        return board.play(PASS)

    def _play(self, colour: str, vertex: str) -> None:
        try:
            move = Move(vertex)
        except ValueError:
            raise ValueError("syntax error") from None
        self._make(_colour(colour), move)

    def _make(self, colour: Color, move: Move) -> None:
        board = self._board_for(colour)
        if move not in (board.legal_moves() or [PASS]):
            raise ValueError("illegal move")
        self._boards.append(board if board.is_over() else board.play(move))

    def _genmove(self, colour: str) -> str:
        move = self._best_move(side := _colour(colour))
        if not self._is_out_of_turn(side):
            self._make(side, move)
        return str(move)

    def _is_out_of_turn(self, colour: Color) -> bool:
        board = self._board
        return board.turn != colour and not board.is_over() and not must_pass(board)

    def _best_move(self, colour: Color) -> Move:
        """A side whose turn it is not has no move, so it passes, as Quarry expects."""
        if self._is_out_of_turn(colour):
            return PASS
        board = self._board_for(colour)
        if board.is_over() or must_pass(board):
            return PASS
        clock = self._clocks.get(colour)
        limits = self._served.limits(**clock.limits(board.empties) if clock else {})
        result = self._served.engine.search(board, **limits)
        if clock:
            clock.charge(result.seconds)
        return result.move or PASS

    def _undo(self) -> None:
        if len(self._boards) == 1:
            raise ValueError("cannot undo")
        self._boards.pop()

    def _time_settings(self, main: str, period: str, moves: str) -> None:
        self._set_time(TimeSettings(_number(main), _number(period), _number(moves)))

    def _kgs_time_settings(self, kind: str, *times: str) -> None:
        match kind.lower(), list(map(_number, times)):
            case "none", []:
                self._set_time(TimeSettings())
            case "absolute", [main]:
                self._set_time(TimeSettings(main))
            case "canadian", [main, period, moves]:
                self._set_time(TimeSettings(main, period, moves))
            case "byoyomi", [main, period, periods]:
                self._set_time(TimeSettings(main, period if periods else 0, 1, counts_periods=True))
            case _:
                raise ValueError("syntax error")

    def _set_time(self, settings: TimeSettings) -> None:
        # A period with no moves is GTP's way to say that there is no limit.
        is_limited = settings.moves if settings.period else settings.main
        self._settings = settings if is_limited else TimeSettings()
        self._clocks = {side: GtpClock(settings, settings.main) for side in Color if is_limited}

    def _set_time_left(self, colour: str, seconds: str, moves: str) -> None:
        side, left = _colour(colour), (_number(seconds), max(0, _number(moves)))
        self._clocks.setdefault(side, GtpClock(self._settings, 0)).set(*left)

    def _score(self, komi: float) -> str:
        if not self._board.is_over():
            raise ValueError("cannot score")
        lead = self._board.final_score() - komi
        return f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0"

    def _legal_moves(self) -> str:
        """GoGui looks for a square in upper case, and for a pass in lower case."""
        return " ".join(map(str, self._board.legal_moves())).upper().replace("PASS", "pass")

    def _rows_from_the_top(self) -> str:
        """GoGui draws row 8 at the top."""
        squares = self._board.to_text().replace("-", ".")
        return "\n".join(" ".join(squares[at : at + 8]) for at in range(56, -1, -8))


def _colour(word: str) -> Color:
    if word.lower() not in _COLOURS:
        raise ValueError("syntax error")
    return _COLOURS[word.lower()]


def _number(word: str) -> float:
    try:
        if math.isfinite(number := float(word)):
            return number
    except ValueError:
        pass
    raise ValueError("syntax error")
