"""Finds and kills all that a child has started. A guard runs it as a script if we are killed."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress

import psutil


def family(leader: int) -> set[psutil.Process]:
    """A session's leader, its descendants, and the orphans in any of their sessions.

    A process group would not do, as wrappers such as `timeout` make a new one.
    """
    found = set()
    with suppress(psutil.Error):
        root = psutil.Process(leader)
        found = {root, *root.children(recursive=True)}
    if sys.platform != "win32":
        session_of = {}
        for pid in psutil.pids():
            with suppress(OSError):
                session_of[pid] = os.getsid(pid)
        sessions = {leader, *(session_of.get(process.pid) for process in found)} - {os.getsid(0)}
        for pid, session in session_of.items():
            with suppress(psutil.Error):
                if session in sessions:
                    found.add(psutil.Process(pid))
    return found


def kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


if __name__ == "__main__":
    kill(family(int(sys.argv[1])))
