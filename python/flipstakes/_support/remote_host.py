"""The other end of a `RemoteObject`: a process that hosts one object after another."""

import gc
import importlib
import io
import linecache
import os
import pickle
import signal
import site
import struct
import sys
import sysconfig
import threading
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES
from typing import IO, Any

LENGTH = struct.Struct("<Q")


def frame(value: object) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever the object reads or prints, even from C, must not touch the two pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    start = _Start()
    with suppress(EOFError, KeyboardInterrupt), requests, replies:
        while True:
            _host_one(requests, replies)
            replies.write(frame((start.restore(), None)))
            replies.flush()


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
            replies.write(reply)
            replies.flush()
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        if target:
            target.close()


def _next_frame(stream: IO[bytes]) -> bytes:
    if len(header := stream.read(LENGTH.size)) < LENGTH.size:
        raise EOFError
    return stream.read(*LENGTH.unpack(header))


class _Start:
    """The process as it was before its first object."""

    def __init__(self) -> None:
        self._folder, self._environment = os.getcwd(), dict(os.environ)  # noqa: PTH109
        self._path, self._modules = list(sys.path), set(sys.modules)
        self._streams = sys.stdout, sys.stderr

    def restore(self) -> bool:
        """Forgets the user's modules, so that the next object gets them afresh, edits included.

        Installed packages stay loaded, which is what saves time. Returns whether that was all.
        """
        sys.stdout, sys.stderr = self._streams
        installed = (*site.getsitepackages(), site.getusersitepackages())
        installed += (sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"))
        theirs = {
            name: file
            for name in sys.modules.keys() - self._modules
            if isinstance(file := _file_of(sys.modules[name]), str)
            and not file.startswith(installed)
            and name.partition(".")[0] != "flipstakes"
        }
        for name in theirs:
            del sys.modules[name]
        sys.path[:] = self._path
        os.chdir(self._folder)
        if os.environ != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        importlib.invalidate_caches()
        linecache.clearcache()
        gc.collect()  # It closes, and so flushes, the files that those modules had open.
        sys.stdout.flush()
        is_compiled = any(file.endswith(tuple(EXTENSION_SUFFIXES)) for file in theirs.values())
        return not is_compiled and threading.active_count() == 1


def _file_of(module: object) -> object:
    """For a package with no `__init__.py`, its folder. It sets off no module's `__getattr__`."""
    names = getattr(module, "__dict__", {})
    return names.get("__file__") or next(iter(names.get("__path__") or ()), None)
