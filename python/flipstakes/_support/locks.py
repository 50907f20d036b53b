"""Locks on files, which the system drops when their process ends, however it ends."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self
from zlib import crc32

from flipstakes._support.files import StrPath, retried_while_in_use


class Claim:
    """The sole right to replace a file, among Flipstakes' writers.

    It locks a hidden file beside that one, since a file that is replaced takes its lock with it.
    Where no such file can be made, neither can the file be replaced, so nothing is locked.
    """

    def __init__(self, path: StrPath, *, wait: bool = False) -> None:
        """Raises `BlockingIOError` if another has the claim, unless it is to `wait`."""
        self._descriptor: int | None = None
        self._owner = os.getpid()
        target = Path(os.path.realpath(path))
        name = f".flipstakes-{crc32(os.fsencode(target.name.lower())):08x}.lock"
        self._path = target.parent / name
        while (target.is_file() or not target.exists()) and not self._take():
            if not wait:
                raise BlockingIOError(f"another command is writing to {os.fspath(path)}")
            time.sleep(0.01)

    def release(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is None or self._owner != os.getpid():  # A fork leaves it to its parent.
            return
        if sys.platform == "win32":  # there, an open file cannot be removed
            os.close(descriptor)
        with suppress(OSError):
            self._path.unlink()
        if sys.platform != "win32":
            os.close(descriptor)

    __del__ = release

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def _take(self) -> bool:
        try:
            flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)
            descriptor = retried_while_in_use(lambda: os.open(self._path, flags, 0o666))
        except OSError:
            return True
        try:
            lock(descriptor)
            # Its last holder may have removed the file between our opening and our locking it.
            is_taken = os.path.samestat(os.fstat(descriptor), self._path.stat())
        except (BlockingIOError, PermissionError, FileNotFoundError):
            is_taken = False
        if is_taken:
            self._descriptor = descriptor
        else:
            os.close(descriptor)
        return is_taken


def lock(descriptor: int) -> None:
    """Raises `BlockingIOError`, or on Windows `PermissionError`, if the file is locked already.

    On a file system without locks, as Lustre may be, the work goes on without one.
    """
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, 1 << 40, os.SEEK_SET)  # far past the data, as it bars readers too
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if isinstance(error, BlockingIOError | PermissionError):
            raise
