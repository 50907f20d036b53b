"""Starts a process so that neither it nor anything that it starts can outlive us."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

# This shell waits on a pipe from us. If that closes, as it does even on SIGKILL, it kills the
# child's family. Should Python be gone by then, it still kills the child's process group.
# It first stops that group, as a wrapper that left would take with it the trail to the others.
_SCRIPT = """trap '' HUP INT TERM; read child || exit; read _
kill -s STOP -- "-$child"; "$0" -P "$1" "$child"; kill -s KILL -- "-$child" """
_KILLER = str(Path(__file__).with_name("process_tree.py"))


class GuardedProcess(subprocess.Popen[bytes]):
    """It leads a session of its own, and its three streams are unbuffered pipes."""

    def __init__(
        self, command: Sequence[str], folder: str | None, environment: Mapping[str, str]
    ) -> None:
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self._guard: subprocess.Popen[bytes] | None = None
        self._is_ended = False
        if sys.platform != "win32":
            guard = ["/bin/sh", "-c", _SCRIPT, sys.executable, _KILLER]
            self._guard = subprocess.Popen(
                guard, 0, stdin=pipe, stdout=nowhere, stderr=nowhere, start_new_session=True
            )
        try:
            variables = {**os.environ, **environment} if environment else None
            super().__init__(
                command,
                0,
                None,
                pipe,
                pipe,
                pipe,
                cwd=folder,
                env=variables,
                start_new_session=True,
            )
        except BaseException:
            self._dismiss_guard()
            raise
        if self._guard and self._guard.stdin:
            self._guard.stdin.write(b"%d\n" % self.pid)

    def is_alone(self) -> bool:
        """Whether nothing that it started is left."""
        from flipstakes._support.process_tree import family

        return len(family(self.pid)) == 1

    @contextmanager
    def ending(self) -> Iterator[None]:
        """The block may let the process leave by itself. Then whatever is left is killed."""
        from flipstakes._support.process_tree import family, kill

        if self._is_ended:  # Its id may be another's by now.
            yield
            return
        self._is_ended = True
        known = family(self.pid)  # Once it has left, nothing shows whose its children were.
        try:
            yield
        finally:
            kill(known | family(self.pid))
            if sys.platform != "win32":  # This takes any that were born meanwhile.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.pid, signal.SIGKILL)
            self.wait()
            self._dismiss_guard()

    def _dismiss_guard(self) -> None:
        if self._guard:
            with self._guard:
                self._guard.kill()
