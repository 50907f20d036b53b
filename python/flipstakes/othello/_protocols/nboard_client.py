"""Plays and analyses with a program that speaks version 2 of the NBoard protocol."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from time import perf_counter
from typing import Any

from flipstakes._core.othello import Board, SearchResult, reported_result
from flipstakes.othello._formats.ggf.timed import Allowance, TimedGame, TimedMove
from flipstakes.othello._game import Game
from flipstakes.othello._notes import number_in
from flipstakes.othello._protocols.client import Answer, Client, Pace
from flipstakes.othello._protocols.hints import Hints
from flipstakes.othello._vocabulary import Color, Move

_ANSWER = re.compile(r"===\s*([^/\s]*)(?:[/\s]\s*([^/\s]*))?")
# How a program says that its hints are done: the protocol itself has no closing line.
_IDLE = re.compile(r"status(?:\s*|\s.*\bwaiting\b.*)", re.I)
_IGNORE_CLOCKS = ("edax", "ntest")
_QUIET_SECONDS = 1.0
_TICK = 0.01  # A program is told to stop at most this late.
_TWO_MOVES_LEFT = Game(start=Board.from_text(f"-O{'X' * 60}O- X"))


class NBoardClient(Client):
    """The protocol's only limit on time is a GGF clock, which counts whole seconds."""

    MAX_DEPTH = 60

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        timeout: float,
        depth: int | None = None,
        **launch: Any,
    ) -> None:
        super().__init__(command, folder, timeout, **launch)
        self._depth = depth
        self._pings = 0
        self._thinks_to: int | None = None
        self._clock: Allowance | None = None  # as the program believes it to stand
        self._has_moved = False

    def greet(self) -> str:
        self._name = self._synchronise("nboard 2", f"set depth {self._depth or self.MAX_DEPTH}")
        return self._name

    def set_pace(self, pace: Pace) -> str:
        self._pace = pace
        if self._depth or self._is_ours:
            return ""
        if self._name.lower().startswith(_IGNORE_CLOCKS):
            cause = "ignores limits on time over NBoard; give it depth="
            raise self._process.error("protocol", cause)
        if pace.per_move is not None and pace.per_move < 1:
            return "cannot be told of less than a second a move over NBoard; limit it with depth="
        return ""

    def configure(self, command: str) -> None:
        self._synchronise(command)

    def new_game(self, opening: Game) -> None:
        game = TimedGame(list(opening.boards()), list(map(TimedMove, opening.moves)))
        seconds, increment, per_move = self._pace
        if limits := [each for each in (seconds, per_move) if each is not None]:
            # A time a move is a clock that shows that time again after every move.
            self._clock = Allowance(math.ceil(min(limits)), math.floor(per_move or increment))
            game.allowances = dict.fromkeys(Color, self._clock)
        self._moves_known, self._has_moved = 0, False
        self._synchronise(f"set game {game}")

    def best_move(
        self, played: Sequence[tuple[Move, float]], time_left: float | None, timeout: float
    ) -> Answer:
        # The program does not make the move that it chose, so it is told that one too.
        news = [TimedMove(*timed) for timed in played[self._moves_known :]]
        if self._has_moved and self._clock:
            news[0] = news[0]._replace(seconds=self._charge(self._clock, time_left))
        self._moves_known, self._has_moved = len(played), True
        moves = [f"move {timed}" for timed in news]
        self._send(*moves, *self._exact_limits(time_left), "go", timeout=timeout)
        while not (answer := _ANSWER.match(self._process.read_line())):
            pass
        return Answer(answer[1], number_in(answer[2] or ""))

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
        due = perf_counter() + (math.inf if seconds is None else seconds)
        may_be_silent = is_endless or seconds is not None

        def is_over() -> bool:
            return is_stopped() or perf_counter() >= due

        if count is None or not self._is_edax:
            self._set_depth(depth)
            self.new_game(game)
            return self._ask(Hints(game.board, count or 1, on_depth), count, is_over, may_be_silent)
        # Edax searches each move to the full depth before it begins the next, so a stop would leave
        # most of them without a score.
        self.new_game(game)
        found: list[SearchResult] = []
        began = perf_counter()
        for step in range(1, depth + 1):
            self._set_depth(step)
            hints = Hints(game.board, count, lambda _: None, began)
            deeper = self._ask(hints, count, is_over, may_be_silent)
            if len(deeper) < count or not hints.is_finished:
                break
            on_depth(found := deeper)
            if is_over() or all(each.depth >= game.board.empties for each in found):
                break
        return found

    def _ask(
        self, hints: Hints, count: int | None, is_over: Callable[[], bool], may_be_silent: bool
    ) -> list[SearchResult]:
        depth = self._thinks_to or 0

        def should_stop(silence: float) -> bool:
            if silence > self._timeout and not may_be_silent:
                raise self._process.error("hang", f"said nothing for {self._timeout:g} s")
            is_deep = any(each.exact or each.depth >= depth for each in hints.results)
            is_quiet = silence > _QUIET_SECONDS and not self._is_edax
            has_finished = count is not None and is_deep and is_quiet
            return has_finished or is_over()

        self._send("go" if count is None else f"hint {count}", timeout=self._timeout)
        for line, is_asked_to_stop in self._lines(should_stop):
            answer = _ANSWER.match(line) if count is None else None
            if chosen := self._take(hints, line, answer, 0 if is_asked_to_stop else depth):
                return [chosen]
            if count is not None and _IDLE.fullmatch(line) and not is_asked_to_stop:
                hints.finish()
                hints.is_finished = True
                if not hints.results:
                    raise self._process.error("protocol", "gave no hint")
                break
        if not hints.results:
            hints.finish()
        return hints.results

    def _set_depth(self, depth: int) -> None:
        if depth != self._thinks_to:
            self._send(f"set depth {depth}", timeout=self._timeout)
            self._thinks_to = depth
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

    @property
    def _is_ours(self) -> bool:
        return self._name == "Flipstakes"

    def _charge(self, clock: Allowance, time_left: float | None) -> float:
        """The seconds to report for its last move, so that its clock shows what it may now use."""
        usable = min(each for each in (time_left, self._pace.per_move) if each is not None)
        seconds = max(0.001, round(clock.seconds + clock.increment - usable, 3))
        self._clock = clock._replace(seconds=clock.seconds + clock.increment - seconds)
        return seconds

    def _exact_limits(self, time_left: float | None) -> list[str]:
        """Our own server has commands for what GGF cannot say."""
        lines = []
        if self._is_ours and self._pace.per_move is not None:
            lines.append(f"set movetime {self._pace.per_move:.3f}")
        if self._is_ours and time_left is not None:
            lines.append(f"set clock {max(0, time_left):.3f} {self._pace.increment:.3f}")
        return lines

    def _synchronise(self, *lines: str) -> str:
        """Waits until the program has taken in `lines`, and returns any name that it gave."""
        self._pings += 1
        self._send(*lines, f"ping {self._pings}", timeout=self._timeout)
        name = ""
        while (words := self._process.read_line().split()) != ["pong", str(self._pings)]:
            if words[:2] == ["set", "myname"]:
                name = " ".join(words[2:])
        return name
