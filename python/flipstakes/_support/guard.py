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

if sys.platform == "win32":
    from flipstakes._support.job_object import JobObject

    # The child starts suspended, so that it can start nothing outside its job. In a group of its
    # own it does not get the console's Ctrl-C, which would look like a crash.
    _FLAGS = 0x4 | subprocess.CREATE_NEW_PROCESS_GROUP

    class _Guard(JobObject):
        def watch(self, pid: int) -> None:
            import psutil

            self.add(pid)
            psutil.Process(pid).resume()

else:
    _FLAGS = 0

    class _Guard:
        def __init__(self) -> None:
            command = ["/bin/sh", "-c", _SCRIPT, sys.executable, _KILLER]
            pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
            self._shell = subprocess.Popen(
                command, 0, stdin=pipe, stdout=nowhere, stderr=nowhere, start_new_session=True
            )

        def watch(self, pid: int) -> None:
            assert self._shell.stdin
            self._shell.stdin.write(b"%d\n" % pid)

        def close(self) -> None:
            with self._shell:
                self._shell.kill()


class GuardedProcess(subprocess.Popen[bytes]):
    """It leads a session or a job of its own, and its three streams are unbuffered pipes."""

    def __init__(
        self, command: Sequence[str], folder: str | None, environment: Mapping[str, str]
    ) -> None:
        self._guard = _Guard()
        self._is_ended = False
        try:
            super().__init__(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                env={**os.environ, **environment} if environment else None,
                start_new_session=True,
                creationflags=_FLAGS,
            )
        except BaseException:
            self._guard.close()
            raise
        try:
            self._guard.watch(self.pid)
        except BaseException:
            with self, self.ending():
                raise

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
            self._guard.close()
