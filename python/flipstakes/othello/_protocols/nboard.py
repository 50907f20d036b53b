"""Our engine over version 2 of the NBoard protocol.

One thread reads, and another obeys the commands in order, so that a `ping` can end a search.
"""

import math
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait

from flipstakes._core import StopToken
from flipstakes._core.othello import SearchResult
from flipstakes._support.text import printable, shorten
from flipstakes.othello._formats.ggf.syntax import move_name
from flipstakes.othello._formats.ggf.timed import TimedGame, TimedMove
from flipstakes.othello._protocols.served import ServedEngine
from flipstakes.othello._vocabulary import PASS, Color

_SECONDS_TO_FINISH = 10  # after the last command; a script wants its answers, a closed GUI none
_MAX_DEPTH = 60


class NBoardServer:
    def __init__(self, served: ServedEngine, say: Callable[[str], None]) -> None:
        self._served = served
        self._say = say
        self._game = TimedGame()
        self._is_new_game = False
        self._exact: dict[str, float] = {}  # the next move's limits, finer than GGF can say
        self._failure: Exception | None = None

    def run(self, lines: Iterable[str]) -> None:
        token = StopToken()  # for all the commands up to the next ping
        with ThreadPoolExecutor(1, "flipstakes-nboard") as worker:
            latest = worker.submit(self._obey, [], token)
            try:
                for words in map(str.split, lines):
                    if words == ["quit"] or self._failure:
                        break
                    if words[:1] == ["ping"]:
                        token.stop()
                        token = StopToken()
                    latest = worker.submit(self._obey, words, token)
                wait([latest], _SECONDS_TO_FINISH)
            finally:
                token.stop()
        if self._failure:
            raise self._failure

    def _obey(self, words: list[str], token: StopToken) -> None:
        try:
            token.run(self._execute, words, token)
        except ValueError as error:
            # The protocol has no reply for errors, but a GUI shows the status line.
            self._say(f"status error: {printable(shorten(str(error), 200))}")
        except Exception as error:
            self._failure = error

    def _execute(self, words: list[str], token: StopToken) -> None:
        match words:
            case ["nboard", *_]:
                self._say("set myname Flipstakes")
            case ["set", "depth", depth]:
                self._served.set_depth(min(max(1, _count(depth)), _MAX_DEPTH))
            case ["set", "game", *ggf]:
                self._set_game(TimedGame.parse(" ".join(ggf)))
            case ["set", "clock", seconds, increment]:
                self._exact |= {"clock": _seconds(seconds), "increment": _seconds(increment)}
            case ["set", "movetime", seconds]:
                self._exact["per_move"] = _seconds(seconds)
            case ["move", *move]:
                self._game.play(TimedMove.parse(" ".join(move)))
            case ["go"]:
                self._go()
            case ["hint", count]:
                self._hint(min(max(1, _count(count)), PASS))
            case ["analyze"]:
                self._analyze(token)
            case ["ping", *number]:
                self._say(" ".join(["pong", *number]))
            case ["learn"]:
                self._say("learned")

    def _set_game(self, game: TimedGame) -> None:
        if game.boards[: len(self._game.boards)] != self._game.boards:
            self._is_new_game = True  # it is not the old game, carried on
        self._game = game

    def _go(self) -> None:
        # Play does not depend on earlier games, while hints gain from all that was looked at.
        if self._is_new_game:
            self._served.engine.clear()
            self._is_new_game = False
        board = self._game.boards[-1]
        clock, increment = self._game.time_left(board.turn) or (None, 0.0)
        exact, self._exact = self._exact, {}
        limits = (
            self._served.limits(**exact)
            if exact
            else self._served.limits(clock=clock, increment=increment)
        )
        result = self._served.engine.search(board, **limits)
        book = [] if result.nodes else self._served.engine._book_results(board)
        is_from_book = any(each.move == result.move for each in book)
        self._say(_search_line(result, "book" if is_from_book else "search"))
        self._say(f"nodestats {result.nodes} {result.seconds:.3f}")
        self._say(f"=== {move_name(result.move or PASS)}/{_score(result)}/{result.seconds:.3f}")

    def _hint(self, count: int) -> None:
        shown: list[str] = []

        def show(results: list[SearchResult]) -> None:
            if (lines := list(map(_search_line, results))) != shown:
                shown[:] = lines
                self._say("\n".join(lines))

        self._say("status thinking")
        board, limits = self._game.boards[-1], self._served.limits()
        book = self._served.engine._book_results(board)[:count]
        for result in book:
            self._say(_search_line(result, "book"))
        if book:
            known = {result.move for result in book}
            limits["moves"] = [move for move in board.legal_moves() if move not in known]
        if len(book) < count and limits.get("moves") != []:
            best = count - len(book)
            show(self._served.engine.analyze(board, best=best, on_depth=show, **limits))
        self._say("status")

    def _analyze(self, token: StopToken) -> None:
        self._say("status analysing")
        for moves_made, board in reversed(list(enumerate(self._game.boards))):
            # `search` would give a level's own, weakened, choice.
            (result,) = self._served.engine.analyze(board, best=1, **self._served.limits())
            if token.is_stopped:
                break
            for_black = result.score if board.turn == Color.BLACK else -result.score
            self._say(f"analysis {moves_made} {for_black:z.2f}")
        self._say("status")


def _search_line(result: SearchResult, source: str = "search") -> str:
    line = "".join(map(move_name, result.pv or [result.move or PASS]))
    return f"{source} {line} {_score(result)} 0 {'100%' if result.exact else result.depth}"


def _score(result: SearchResult) -> str:
    """A book may know a move's games and not its score."""
    return f"{0 if math.isnan(result.score) else result.score:.2f}"


def _seconds(word: str) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", word):
        raise ValueError(f"{word!r} is not a number of seconds")
    return float(word)


def _count(word: str) -> int:
    try:
        return int(word)
    except ValueError:
        raise ValueError(f"{word!r} is not a whole number") from None
