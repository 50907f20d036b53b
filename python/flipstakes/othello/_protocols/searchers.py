"""Asks an outside engine about single positions, over the clients that matches use."""

import math
import re
from collections.abc import Callable, Iterator
from time import perf_counter

from flipstakes._core.othello import DEFAULT_DEPTH, Board, SearchResult, reported_result
from flipstakes._support.process import ChildError
from flipstakes.othello._game import Game
from flipstakes.othello._protocols.client import Pace
from flipstakes.othello._protocols.gtp_client import GtpClient
from flipstakes.othello._protocols.hints import Hints
from flipstakes.othello._protocols.nboard_client import NBoardClient
from flipstakes.othello._vocabulary import Move

_ANSWER = re.compile(r"===\s*([^/\s]*)(?:[/ ]([^/\s]*))?")
# How a program says that its hints are done: the protocol itself has no closing line.
_IDLE = re.compile(r"status(?:\s*|\s.*\bwaiting\b.*)", re.I)
_QUIET_SECONDS = 1.0
_TICK = 0.01  # A program is told to stop at most this late.
_TWO_MOVES_LEFT = Game(start=Board.from_text(f"-O{'X' * 60}O- X"))


class NBoardSearcher(NBoardClient):
    def __init__(self, command: list[str], folder: str | None, timeout: float) -> None:
        super().__init__(command, folder, timeout, depth=DEFAULT_DEPTH)
        self._set_depth: int | None = None

    def think(
        self,
        game: Game,
        depth: int,
        seconds: float | None,
        count: int | None,
        on_depth: Callable[[list[SearchResult]], object],
        is_stopped: Callable[[], bool],
        is_endless: bool = False,
    ) -> list[SearchResult]:
        """The best `count` moves, or with None the move that the program would play.

        It is empty if the program was stopped before it said anything. An endless search may be
        silent for any time.
        """
        self._prepare(depth)
        self.new_game(game)
        hints = Hints(game.board, count or 1, on_depth)
        due = perf_counter() + (math.inf if seconds is None else seconds)

        def should_stop(silence: float) -> bool:
            if silence > self._timeout and seconds is None and not is_endless:
                raise self._process.error("hang", f"said nothing for {self._timeout:g} s")
            is_deep = any(each.exact or each.depth >= depth for each in hints.results)
            has_finished = count is not None and is_deep and silence > _QUIET_SECONDS
            return has_finished or is_stopped() or perf_counter() >= due

        self._send("go" if count is None else f"hint {count}", timeout=self._timeout)
        for line, is_asked_to_stop in self._lines(should_stop):
            answer = _ANSWER.match(line) if count is None else None
            if chosen := self._take(hints, line, answer, 0 if is_asked_to_stop else depth):
                return [chosen]
            if count is not None and _IDLE.fullmatch(line) and not is_asked_to_stop:
                hints.finish()
                if not hints.results:
                    raise self._process.error("protocol", "gave no hint")
                break
        if not hints.results:
            hints.finish()
        return hints.results

    def _prepare(self, depth: int) -> None:
        if depth != self._set_depth:
            self._send(f"set depth {depth}", timeout=self._timeout)
            self._set_depth = depth
            if self._name.lower().startswith("ntest"):
                # NTest crashes on a hint unless it has chosen a move since its depth was set.
                self.new_game(_TWO_MOVES_LEFT)
                self.best_move([], None, self._timeout)

    def _lines(self, should_stop: Callable[[float], bool]) -> Iterator[tuple[str, bool]]:
        """Each line, and whether a stop went before it. They end with the answer to that stop."""
        heard = perf_counter()
        while not should_stop(perf_counter() - heard):
            if self._process.has_line(_TICK):
                yield self._process.read_line(), False
                heard = perf_counter()
        self._pings += 1
        self._send(f"ping {self._pings}", timeout=self._timeout)
        while (line := self._process.read_line()).split() != ["pong", str(self._pings)]:
            yield line, True

    def _take(
        self, hints: Hints, line: str, answer: re.Match[str] | None, depth: int
    ) -> SearchResult | None:
        """Returns the result of an answer, with what the hints before it say of that move."""
        if line.startswith("status error"):
            raise self._process.error("protocol", "reported an error")
        try:
            chosen = answer and hints.result(answer[1], answer[2] or "", depth)
            result = hints.parse(line)
        except ValueError as error:
            raise self._process.error("protocol", f"answered with {error}") from None
        if result:
            hints.add(*result)
        if not chosen:
            return None
        known = next((each for each in hints.results if each.move == chosen.move), chosen)
        return reported_result(
            bytes(known.pv),
            known.score,
            known.lower,
            known.upper,
            known.depth,
            hints.nodes,
            chosen.seconds,
        )


class GtpSearcher(GtpClient):
    def __init__(self, command: list[str], folder: str | None, timeout: float) -> None:
        super().__init__(command, folder, timeout)
        self._was_timed = False

    def think(
        self, game: Game, seconds: float | None, clock: tuple[float, float] | None
    ) -> SearchResult:
        """The move that the program plays, with no score."""
        if self._was_timed:
            self._ask("time_settings 0 1 0", self._timeout)  # GTP's way to lift a limit
        self._was_timed = bool(seconds or clock)
        self.set_pace(Pace(*clock) if clock and not seconds else Pace(per_move=seconds))
        try:
            self.new_game(game)
        except ChildError as error:
            if error.reason != "protocol" or game.start == Board():
                raise
            lack = "cannot set up a board, so give it a game's positions in order from the start"
            raise self._process.error("protocol", lack) from None
        began, left = perf_counter(), clock[0] if clock and not seconds else None
        answer = self.best_move([], left, self._timeout + (seconds or left or 0)).move
        try:
            game.board.play(move := Move(answer or "resign"))
        except ValueError:
            fault = f"answered with a move that is not legal in {game.board.to_text()}"
            raise self._process.error("protocol", fault if answer else "resigned") from None
        return reported_result(bytes([move]), math.nan, -64, 64, 0, 0, perf_counter() - began)
