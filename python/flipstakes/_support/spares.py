"""Python processes that wait to be used again, as starting one takes longer than a short match."""

import atexit
import os
import sys
import threading
from typing import NamedTuple

from flipstakes._support.process import Child

IDLE_SECONDS = 30
SECONDS_TO_CLOSE = 2


class _Spare(NamedTuple):
    kind: object
    surroundings: object
    expiry: threading.Timer


_lock = threading.Lock()
_spares: dict[Child, _Spare] = {}


def surroundings() -> object:
    """What a process that started now would inherit."""
    return os.getcwd(), dict(os.environ), list(sys.path)  # noqa: PTH109


def take(kind: object) -> Child | None:
    """One that is as good as a new one of that kind. None of them has run a user's code."""
    now = surroundings()
    for child, spare in _spares.copy().items():
        if spare.surroundings != now or not child.is_running():
            _close(child)
        elif spare.kind == kind and _remove(child):
            return child
    return None


def keep(child: Child, kind: object, inherited: object) -> None:
    expiry = threading.Timer(IDLE_SECONDS, _close, [child])
    expiry.daemon = True
    with _lock:
        _spares[child] = _Spare(kind, inherited, expiry)
    expiry.start()


@atexit.register
def close_all() -> None:
    for child in list(_spares):
        _close(child)


def _remove(child: Child) -> bool:
    with _lock:
        spare = _spares.pop(child, None)
    if spare:
        spare.expiry.cancel()
    return spare is not None


def _close(child: Child) -> None:
    if _remove(child):
        child.close(SECONDS_TO_CLOSE)


if hasattr(os, "register_at_fork"):  # They stay the parent's.
    os.register_at_fork(after_in_child=_spares.clear)
