"""A child process that cannot block us, flood us or outlive us."""

import math
import os
import queue
import shutil
import signal
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import IO, Literal, TypeAlias

from flipstakes._support.guard import GuardedProcess
from flipstakes._support.polled_pipe import CAN_POLL, PolledPipe
from flipstakes._support.pool import SECONDS_A_WAIT
from flipstakes._support.stopwatch import seconds_since

OUTPUT_LIMIT = 16 << 20
"""The most bytes that a child may print between one request and the next."""

_ALWAYS_FITS = 512
"""So many bytes go into an empty pipe without waiting."""
_QUOTED = 400  # An error keeps this many of the last bytes of each stream.
_GAME_FOLDERS = ("/usr/games", "/usr/local/games")  # Debian's, which root's PATH leaves out

Failure: TypeAlias = Literal["crash", "hang", "flood", "protocol"]
Stream: TypeAlias = Literal["stdin", "stdout", "stderr"]
Listener: TypeAlias = Callable[[Stream, bytes], None]
"""Hears the bytes of each of a child's streams as they pass, in any thread."""


class ChildError(RuntimeError):
    """A child's failure, with the last request, its answer so far and the end of standard error.

    `detail` follows the word "it": "exited with status 3".
    """

    def __init__(
        self,
        reason: Failure,
        detail: str,
        sent: bytes = b"",
        received: bytes = b"",
        stderr: bytes = b"",
    ) -> None:
        super().__init__(reason, detail, sent, received, stderr)
        self.reason: Failure = reason
        self.detail = detail
        self.sent, self.received, self.stderr = sent, received, stderr

    def __str__(self) -> str:
        streams = {"sent": self.sent, "received": self.received, "standard error": self.stderr}
        quoted = "; ".join(f"{name}: {data!r}" for name, data in streams.items() if data)
        return f"the program {self.detail}" + (f" ({quoted})" if quoted else "")


def find_program(name: str, folder: str | None = None) -> Path:
    """The executable that a command names, in its working folder or else on the PATH."""
    if folder and not Path(folder).is_dir():
        raise ChildError("crash", f"has no folder {folder}")
    name = os.path.expanduser(name)  # noqa: PTH111 (Path would drop a leading ./)
    search = os.pathsep.join([*os.get_exec_path(), *_GAME_FOLDERS])
    in_folder = folder and shutil.which(Path(folder, name).absolute())
    if found := in_folder or shutil.which(name, path=search):
        return Path(found).absolute()
    if Path(folder or "", name).is_file():
        raise ChildError(
            "crash",
            f"cannot run {name}: a program must be executable, and on the PATH or named as ./NAME",
        )
    raise ChildError("crash", f"cannot run {name}, which was not found")


class Child:
    """Threads move the bytes, so that the caller only ever waits with a deadline.

    Every failure is a `ChildError`. Another thread may call only `interrupt` and `close`. The
    child stays with the process that started it: in a fork, it can be neither asked nor ended.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None = None,
        output_limit: int | None = OUTPUT_LIMIT,
        environment: Mapping[str, str] | None = None,
        listener: Listener | None = None,
        only_answers: bool = False,
    ) -> None:
        """`environment` is added to our own.

        A child that `only_answers` reads each request whole, and prints nothing but its answer.
        Where pipes can be polled, short exchanges then save the turns of two threads.
        """
        self.listener = listener
        self._owner = os.getpid()
        try:
            self._process = GuardedProcess(command, folder, environment or {})
        except (OSError, ValueError) as error:
            raise ChildError("crash", f"could not be run: {error}") from None
        self._limit = math.inf if output_limit is None else output_limit
        self._printed = 0
        self._unread = bytearray()
        self._sent = self._received = self._errors = b""
        self._timeout: float | None = None
        self._asked = 0.0
        self._closing = threading.Lock()
        self._input: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._output: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        pumps = [(self._pump_errors, self._process.stderr), (self._pump_input, self._process.stdin)]
        self._polled = PolledPipe(self._process.stdout) if only_answers and CAN_POLL else None
        if not self._polled:
            pumps.append((self._pump_output, self._process.stdout))
        self._threads = [
            threading.Thread(target=pump, args=(pipe,), daemon=True) for pump, pipe in pumps
        ]
        for thread in self._threads:
            thread.start()

    def send(self, data: bytes, timeout: float | None) -> None:
        """Makes a request, whose whole answer must be read within `timeout` seconds."""
        if self._owner != os.getpid():
            raise ChildError("crash", "belongs to the process that this one was forked from")
        self._check_flood()
        self._printed = len(self._unread)
        self._sent, self._received, self._timeout = data, b"", timeout
        self._hear("stdin", data)
        self._asked = perf_counter()
        if self._polled and len(data) <= _ALWAYS_FITS and self._process.stdin:
            try:
                self._process.stdin.write(data)
            except (OSError, ValueError):  # a child that is gone shows at the next read
                return
        else:
            self._input.put(data)

    def read_line(self) -> str:
        searched = 0
        while (end := self._unread.find(b"\n", searched)) < 0:
            searched = len(self._unread)
            self._receive()
        return self.read(end + 1).decode(errors="replace").strip()

    def has_line(self, seconds: float) -> bool:
        """Waits at most so long for a whole line, whatever the request's own deadline is."""
        if b"\n" not in self._unread:
            with suppress(queue.Empty):
                self._take(self._output.get(timeout=seconds))
        return b"\n" in self._unread

    def read(self, count: int) -> bytes:
        self._check_flood()
        while len(self._unread) < count:
            self._receive()
        data = bytes(self._unread[:count])
        del self._unread[:count]
        return data

    def error(self, reason: Failure, detail: str) -> ChildError:
        """An error that quotes the latest exchange."""
        return ChildError(reason, detail, self._sent[-_QUOTED:], self._received, self._errors)

    def is_running(self) -> bool:
        return self._process.poll() is None

    def is_alone(self) -> bool:
        """Whether no process that it started is left."""
        return self._process.is_alone()

    def forget_errors(self) -> None:
        self._errors = b""

    def interrupt(self) -> None:
        """Asks the child to end, without waiting."""
        if self._owner == os.getpid():
            self._process.terminate()

    def close(self, grace: float = 0.0, farewell: bytes = b"") -> None:
        """Ends the child's input, gives it `grace` seconds to leave, and kills what remains."""
        if self._owner != os.getpid():
            return
        with self._closing:
            with self._process.ending():
                self._hear("stdin", farewell)
                self._input.put(farewell)
                self._input.put(None)
                self._wait(grace)
            for thread in self._threads:
                thread.join(0.2)  # a process that got away may still hold a pipe
            if self._polled:
                self._polled.close()

    def _wait(self, seconds: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode

    def _hear(self, stream: Stream, data: bytes) -> None:
        if listener := self.listener:
            listener(stream, data)

    def _patience(self) -> float:
        """How long the next wait may be. It is 0 once the request's time is up."""
        if self._timeout is None:
            return SECONDS_A_WAIT
        return min(max(0, self._timeout - seconds_since(self._asked)), SECONDS_A_WAIT)

    def _receive(self) -> None:
        try:
            chunk = (self._polled or self._output).get(timeout=self._patience())
        except queue.Empty:
            self._check_flood()
            if self._patience():
                return
            if not self.is_running():
                raise self._crash() from None
            raise self.error("hang", f"did not answer within {self._timeout:g} s") from None
        self._printed += len(chunk) if self._polled else 0
        self._take(chunk)

    def _take(self, chunk: bytes) -> None:
        self._received = (self._received + chunk)[-_QUOTED:]
        self._check_flood()
        if not chunk:
            raise self._crash()
        self._unread += chunk

    def _check_flood(self) -> None:
        if self._printed > self._limit:
            raise self.error("flood", f"printed more than {OUTPUT_LIMIT >> 20} MB in one answer")

    def _crash(self) -> ChildError:
        status = self._wait(1)
        self._threads[0].join(0.5)
        if status is None:
            ending = "closed its output"
        elif status < 0:
            ending = f"was ended by signal {-status} ({signal.strsignal(-status)})"
        else:
            ending = f"exited with status {status}"
        last_words = " ".join(self._errors.decode(errors="replace").split())
        return self.error("crash", f"{ending}: {last_words}" if last_words else ending)

    def _pump_input(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # a child that is gone shows at the next read
            while (data := self._input.get()) is not None:
                unsent = memoryview(data)
                while unsent:
                    unsent = unsent[pipe.write(unsent) :]

    def _pump_output(self, pipe: IO[bytes]) -> None:
        with pipe:
            while self._printed <= self._limit and (chunk := pipe.read(1 << 16)):
                self._printed += len(chunk)
                self._hear("stdout", chunk)
                self._output.put(chunk)
        self._output.put(b"")

    def _pump_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(1 << 16):
                self._printed += len(chunk)
                self._hear("stderr", chunk)
                self._errors = (self._errors + chunk)[-_QUOTED:]
                if self._printed > self._limit:
                    self._output.put(b"")
                    return
