"""The other end of a `RemoteObject`: a process that hosts it, or forks a host for each."""

import gc
import importlib
import io
import mmap
import os
import pickle
import select
import signal
import struct
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, Any

LENGTH = struct.Struct("<Q")
CAN_FORK = sys.platform == "linux"
"""The libraries of macOS may crash in a fork, and Windows has none."""


def frame(value: object) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


def serve(preloads: Sequence[str] | None) -> None:
    """With `preloads`, objects are a user's, so no two share an interpreter."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever the object reads or prints, even from C, must not touch the two pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    with suppress(EOFError, KeyboardInterrupt), requests, replies:
        if preloads is None:
            while True:
                _host_one(requests, replies)
                _reply(replies, frame((None, None)))
        elif CAN_FORK:
            _host_in_forks(preloads, requests, replies)
        else:
            _host_one(requests, replies)


def _host_in_forks(preloads: Sequence[str], requests: IO[bytes], replies: IO[bytes]) -> None:
    """This process runs none of a user's code, so each fork of it is a clean start.

    A fork that ends without being told to takes this process with it, in the same way.
    """
    if sys.platform == "win32":
        raise OSError("Windows cannot fork")
    for name in preloads:
        importlib.import_module(name)
    gc.freeze()  # A fork then ends sooner.
    was_told = mmap.mmap(-1, 1)
    while select.select([requests], [], []):
        was_told[0] = False
        if not (fork := os.fork()):
            if numpy_random := sys.modules.get("numpy.random"):
                numpy_random.seed()  # Python does so only for its own generator.
            _host_one(requests, replies)
            was_told[0] = True
            return
        status = _exit_status(fork)
        if status < 0:
            with suppress(OSError):  # SIGKILL has no handler to take away.
                signal.signal(-status, signal.SIG_DFL)
            signal.raise_signal(-status)
        if not was_told[0]:
            os._exit(status)
        _reply(replies, frame((None, None)))


def _exit_status(fork: int) -> int:
    signal.signal(signal.SIGTERM, lambda number, _: os.kill(fork, number))
    try:
        return os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1])
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _host_one(requests: IO[bytes], replies: IO[bytes]) -> None:
    """The first frame makes the object, the next ones call it, and a method of None ends it."""
    make, target = _next_frame(requests), None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        while True:
            request = _next_frame(requests)
            try:
                method, arguments = pickle.loads(request)
                if method is None:
                    return
                made: Any = target or pickle.loads(make)()
                reply = frame((getattr(target := made, method)(*arguments), None))
            except Exception as error:
                reply = frame((None, error))
            _reply(replies, reply)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        if target:
            target.close()


def _reply(replies: IO[bytes], reply: bytes) -> None:
    replies.write(reply)
    replies.flush()


def _next_frame(stream: IO[bytes]) -> bytes:
    if len(header := stream.read(LENGTH.size)) < LENGTH.size:
        raise EOFError
    return stream.read(*LENGTH.unpack(header))
