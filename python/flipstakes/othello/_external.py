"""Another program as an engine: its life, its turns, and what its protocol cannot do."""

import math
import os
import shlex
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Literal, Self, TypeAlias
from zlib import crc32

from flipstakes._core import MAX_SECONDS, StopToken
from flipstakes._core.othello import DEFAULT_DEPTH, Board, Limit, SearchResult, reported_result
from flipstakes._support.arguments import instance, one_of, real_number, whole_number, wrong_type
from flipstakes._support.files import StrPath
from flipstakes._support.process import ChildError
from flipstakes.othello._base_engine import (
    BaseEngine,
    Moves,
    OnAll,
    OnBest,
    root_moves,
    solve_limit,
)
from flipstakes.othello._game import Game
from flipstakes.othello._protocols.gtp_client import GtpClient
from flipstakes.othello._protocols.nboard_client import NBoardClient
from flipstakes.othello._protocols.positions import before_pass, leading_to, seconds_of
from flipstakes.othello._vocabulary import PASS

_Command: TypeAlias = StrPath | Sequence[StrPath]
_DEEPEST = NBoardClient.MAX_DEPTH


class EngineError(RuntimeError):
    """An outside engine is missing, died, hung or answered nonsense. The next call restarts it."""

    __module__ = "flipstakes.othello"

    reason: str
    """`crash`, `hang`, `flood` or `protocol`."""
    sent: bytes
    """The last command."""
    received: bytes
    """The end of the answer to it."""
    stderr: bytes
    """The end of the program's standard error."""


class ExternalEngine(BaseEngine):
    """A program that speaks NBoard or GTP, used as an `Engine` is. Close it, or use a `with`.

    A forked child starts a program of its own.

    Args:
        protocol: `"nboard"` or `"gtp"`.
        command: A list of the program and its arguments, or the program alone.
        cwd: The folder that it runs in.
        timeout: The seconds for which it may be silent when an answer is due.

    Raises:
        EngineError: Here or in a search, if the program is missing, dies, hangs or answers
            nonsense.
    """

    __module__ = "flipstakes.othello"

    def __init__(
        self,
        protocol: Literal["nboard", "gtp"],
        command: _Command,
        *,
        cwd: StrPath | None = None,
        timeout: float = 60,
    ) -> None:
        one_of("protocol", protocol, "nboard", "gtp")
        folder = None if cwd is None else os.path.abspath(cwd)  # noqa: PTH100 (it must be text)
        timeout = real_number("timeout", timeout, 0.001, MAX_SECONDS)
        self.__setstate__((protocol, _words(command), folder, timeout))
        with self._turn():
            pass

    def __getstate__(self) -> tuple[str, list[str], str | None, float]:
        """A copy or a pickle starts a program of its own, when it is first used."""
        return self._protocol, self._command, self._folder, self._timeout

    def __setstate__(self, state: tuple[str, list[str], str | None, float]) -> None:
        super().__init__()
        self._protocol, self._command, self._folder, self._timeout = state
        self._program: NBoardClient | GtpClient | None = None
        self._ending: Callable[[], object] = lambda: None
        self._lock, self._game, self._name, self._is_closed = threading.Lock(), Game(), "", False
        self._holder: threading.Thread | None = None
        _engines.add(self)

    @classmethod
    def nboard(cls, command: _Command, *, cwd: StrPath | None = None, timeout: float = 60) -> Self:
        """Starts a program that speaks NBoard's protocol, as NTest and Edax do.

        `command`, `cwd` and `timeout` are as in `ExternalEngine`.
        """
        return cls("nboard", command, cwd=cwd, timeout=timeout)

    @classmethod
    def gtp(cls, command: _Command, *, cwd: StrPath | None = None, timeout: float = 60) -> Self:
        """Starts a program that speaks GTP. It gives moves, but no scores.

        `command`, `cwd` and `timeout` are as in `ExternalEngine`.
        """
        return cls("gtp", command, cwd=cwd, timeout=timeout)

    def solve(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        wld: bool = False,
        time: float | None = None,
        nodes: int | None = None,
        moves: Moves | None = None,
        on_depth: OnBest = None,
    ) -> SearchResult:
        """Returns the program's deepest search of `board`, `exact` only if the program says so.

        `limit`, `time`, `nodes`, `moves` and `on_depth` are as in `search`. `wld` changes nothing.
        """
        limit = solve_limit(limit, time, nodes)
        limit = Limit(_DEEPEST, limit.time, limit.nodes, limit.level, limit.clock, limit.increment)
        chosen, report = root_moves(board, moves), _best_to(on_depth)
        search = partial(self._analyze, may_be_empty=False)
        return self._run(search, board, limit, chosen, 1, True, report)[0]

    def clear(self) -> None:
        """Makes the next search start the program afresh, as no command empties its table."""
        self._refuse_if_analysing()
        with self._lock:
            self._end_program()

    def close(self) -> None:
        """Ends the program. The engine cannot be used again, but a copy of it can."""
        self._is_closed = True
        self.stop()
        self._end_program()

    @property
    def name(self) -> str:
        """What the program calls itself."""
        return self._name

    @property
    def threads(self) -> int:
        """1, as the protocols do not tell."""
        return 1

    @property
    def fingerprint(self) -> str:
        """The checksum of its command and folder."""
        return f"{crc32(ascii((self._command, self._folder)).encode()):08x}"

    def _player_options(self) -> dict[str, str]:
        folder = {"dir": self._folder} if self._folder else {}
        return {self._protocol: shlex.join(self._command), **folder}

    def _search(
        self,
        board: Board,
        limit: Limit,
        moves: bytes | None,
        selective: bool,
        on_depth: OnBest,
        token: StopToken,
    ) -> SearchResult:
        report = _best_to(on_depth)
        if moves:
            return self._analyze(
                board, limit, moves, 1, selective, report, token, may_be_empty=False
            )[0]
        self._check(limit, selective)
        return self._think(instance("board", board, Board), limit, None, False, report, token)[0]

    def _analyze(
        self,
        board: Board,
        limit: Limit,
        moves: bytes | None,
        best: int | None,
        selective: bool,
        on_depth: OnAll,
        token: StopToken,
        *,
        may_be_empty: bool,
    ) -> list[SearchResult]:
        self._check_analysis(limit, selective)
        legal = len(instance("board", board, Board).legal_moves())
        most = legal if best is None else whole_number("best", best, 1, 2**32 - 1)

        def wanted(results: list[SearchResult]) -> list[SearchResult]:
            return [each for each in results if not moves or each.pv[0] in moves][: most or 1]

        def report(results: list[SearchResult]) -> None:
            if on_depth and (results := wanted(results)):
                on_depth(results)

        # The protocol cannot name moves, so the program scores them all.
        count = legal if moves else min(most, legal)
        found = wanted(self._think(board, limit, count, may_be_empty, report, token))
        if not found and not may_be_empty:
            raise ValueError(f"{self._label} gave no score for the chosen moves")
        return found

    def _check_analysis(self, limit: Limit, selective: bool) -> None:
        if self._protocol == "gtp":
            raise ValueError("GTP has no scores, so it cannot analyze, solve or choose among moves")
        self._check(limit, selective)

    def _check(self, limit: Limit, selective: bool) -> None:
        lacking = ["nodes", "level", *["depth"] * (self._protocol == "gtp")]
        asked = [name for name in lacking if getattr(limit, name) is not None]
        for name in asked + ["selective"] * (not selective):
            protocol = "GTP" if self._protocol == "gtp" else "NBoard's protocol"
            raise ValueError(f"{protocol} cannot set {name}; use the program's own arguments")

    def _think(
        self,
        board: Board,
        limit: Limit,
        count: int | None,
        may_be_empty: bool,
        on_depth: Callable[[list[SearchResult]], object],
        token: StopToken,
    ) -> list[SearchResult]:
        """Programs disagree about passes and finished games, so they are asked about neither."""
        if board.is_over():
            score = board.final_score() * (1 if board.turn.value == "black" else -1)
            return [reported_result(b"", score, score, score, 0, 0, 0)]
        if board.is_legal(PASS):
            if self._protocol == "gtp":
                return [reported_result(bytes([PASS]), math.nan, -64, 64, 0, 0, 0)]

            def report(results: list[SearchResult]) -> None:
                on_depth(before_pass(results))

            after = board.play(PASS)
            return before_pass(self._think(after, limit, 1, may_be_empty, report, token))

        def is_stopped() -> bool:
            return token.is_stopped or StopToken.is_caller_stopped()

        with self._turn(lambda: may_be_empty and is_stopped()) as program:
            self._game = game = leading_to(board, self._game)
            if isinstance(program, GtpClient):
                clock = None if limit.clock is None else (limit.clock, limit.increment or 0)
                if program.is_timed and not limit.time and not clock:
                    self._end_program()
                    program = self._start_program()
                    assert isinstance(program, GtpClient)
                return [program.think(game, limit.time, clock)]
            if program is None:
                return []
            seconds = seconds_of(limit, board)
            depth = min(limit.depth or (DEFAULT_DEPTH if seconds is None else _DEEPEST), _DEEPEST)
            is_endless = may_be_empty and (limit.depth or 0) > _DEEPEST
            found = program.think(game, depth, seconds, count, on_depth, is_stopped, is_endless)
            if not found and not may_be_empty:  # a search always gives a move
                found = program.think(game, 1, None, count, on_depth, lambda: False)
            return found

    @contextmanager
    def _turn(
        self, gives_up: Callable[[], bool] = lambda: False
    ) -> Iterator[NBoardClient | GtpClient | None]:
        """The running program, for this thread alone. Any error ends it, as it is out of step."""
        if self._holder is threading.current_thread():
            raise RuntimeError("this engine is busy: it is called from within its own search")
        while not self._lock.acquire(timeout=0.02):
            if gives_up():
                yield None
                return
        try:
            self._holder = threading.current_thread()
            if self._is_closed:
                raise ValueError(f"{self._label} is closed")
            yield self._program or self._start_program()
        except BaseException as error:
            self._end_program()
            if not isinstance(error, ChildError):
                raise
            message, (first, *arguments) = f"{self._label}: {error}", self._command
            is_missing = not error.sent and not Path(self._folder or "", first).exists()
            if " " in first and not arguments and is_missing:
                message += f"; give a command with arguments as a list, such as {first.split()}"
            failure = EngineError(message)
            failure.reason, failure.stderr = error.reason, error.stderr
            failure.sent, failure.received = error.sent, error.received
            raise failure from None
        finally:
            self._holder = None
            self._lock.release()

    def _start_program(self) -> NBoardClient | GtpClient:
        kind = GtpClient if self._protocol == "gtp" else partial(NBoardClient, depth=DEFAULT_DEPTH)
        self._program = program = kind(self._command, self._folder, self._timeout)
        self._ending = weakref.finalize(self, program.close)
        self._name = program.greet()
        return program

    def _end_program(self) -> None:
        self._program = None
        self._ending()

    @property
    def _label(self) -> str:
        return f"the engine {shlex.join(self._command)!r}"

    def __repr__(self) -> str:
        folder = f", cwd={self._folder!r}" if self._folder else ""
        return f"ExternalEngine.{self._protocol}({self._command!r}{folder})"


_engines: weakref.WeakSet[ExternalEngine] = weakref.WeakSet()


def _leave_programs_to_parent() -> None:
    """In a forked child, each engine starts a program of its own, as a copy would."""
    for engine in list(_engines):
        kept = engine._name, engine._is_closed
        engine.__setstate__(engine.__getstate__())
        engine._name, engine._is_closed = kept


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_programs_to_parent)


def _words(command: _Command) -> list[str]:
    """Text is a program's name alone, as in `subprocess`."""
    words = [command] if isinstance(command, str | os.PathLike) else command
    if not isinstance(words, Sequence) or not all(isinstance(w, str | os.PathLike) for w in words):
        raise wrong_type("command", "a list of the program and its arguments", command)
    if not words:
        raise ValueError("command must name a program")
    return [os.fspath(word) for word in words]


def _best_to(on_depth: OnBest) -> Callable[[list[SearchResult]], object]:
    return lambda results: on_depth and on_depth(results[0])
