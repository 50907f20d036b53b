"""Reads NBoard's `search` and `book` lines, and gathers them into the results of each depth."""

import math
import re
from collections.abc import Callable
from statistics import fmean
from time import perf_counter

from flipstakes._core.othello import Board, SearchResult, reported_result
from flipstakes.othello._vocabulary import PASS, Move

_HINT = re.compile(r"(?:search|book)\s+(\S+)\s+(\S+)\s+\S+\s+((\d{1,3})(\S*))")
_MOVE = re.compile("[a-h][1-8]|pa|ps|--", re.I)
_MOST_DISCS = 64


class Hints:
    """The protocol does not say where a depth ends, so a depth is done once it has `count` moves.

    A line that names no legal move or no score raises `ValueError`.
    """

    def __init__(
        self,
        board: Board,
        count: int,
        on_depth: Callable[[list[SearchResult]], object],
        began: float | None = None,
    ) -> None:
        self.results: list[SearchResult] = []
        self.nodes = 0
        self.is_finished = False
        """Whether the program said that it had no more to give."""
        self._board, self._count, self._on_depth = board, count, on_depth
        self._began = began or perf_counter()
        self._round: dict[Move | None, SearchResult] = {}
        self._label = ""

    def parse(self, line: str) -> tuple[SearchResult, str] | None:
        """For a hint, its result and its depth as written, which are what `add` takes."""
        if found := re.match(r"nodestats\s+(\d{1,18})\b", line):
            self.nodes = int(found[1])
        if not line.startswith(("search ", "book ")):
            return None
        if not (found := _HINT.match(line)):
            raise ValueError("a hint that is not of the form: search LINE SCORE 0 DEPTH")
        return self.result(found[1], found[2], int(found[4]), found[5]), found[3]

    def finish(self) -> None:
        """Takes in a last depth that has fewer moves than were asked for."""
        if 0 < len(self._round) < self._count:
            self._publish()

    def result(self, line: str, value: str, depth: int, suffix: str = "") -> SearchResult:
        """`value` may be empty, or a pair of scores that differ in who gets the draws."""
        try:
            score = fmean(map(float, (value or "nan").split(",")))
        except (ValueError, OverflowError):
            raise ValueError("a score that is not a number") from None
        score = math.copysign(min(abs(score), _MOST_DISCS), score)
        lower, upper = -_MOST_DISCS, _MOST_DISCS
        if (depth, suffix) == (100, "%") and not math.isnan(score):
            score = lower = upper = round(score)
        elif (depth, suffix) == (100, "%W") and not math.isnan(score):
            lower, upper = (2, upper) if score > 0 else (lower, -2) if score < 0 else (0, 0)
        depth = self._board.empties if suffix.startswith("%") else min(depth, self._board.empties)
        seconds = perf_counter() - self._began
        return reported_result(self._legal(line), score, lower, upper, depth, self.nodes, seconds)

    def _legal(self, line: str) -> bytes:
        """The line as far as it is legal, which its first move must be."""
        board, moves = self._board, bytearray()
        for move in map(Move, _MOVE.findall(line) if _MOVE.match(line) else ()):
            if move != PASS and board.is_legal(PASS):
                board = board.play(PASS)
                moves.append(PASS)
            if not board.is_legal(move):
                break
            board = board.play(move)
            moves.append(move)
        if not moves:
            raise ValueError(f"a move that is not legal in {self._board.to_text()}")
        return bytes(moves)

    def add(self, result: SearchResult, label: str) -> None:
        is_repeat, is_deeper = result.move in self._round, label != self._label
        if len(self._round) >= self._count:
            if is_repeat or is_deeper or result.score <= self.results[-1].score:
                self._round = {}
        elif is_repeat and is_deeper:
            self._publish()
            self._round = {}
        self._round[result.move], self._label = result, label
        if len(self._round) >= self._count:
            self._publish()

    def _publish(self) -> None:
        """Moves that this depth left out keep their earlier results."""
        fresh = sorted(self._round.values(), key=lambda each: -each.score)
        earlier = [each for each in self.results if each.move not in self._round]
        self.results = (fresh + earlier)[: self._count]
        self._on_depth(self.results)
