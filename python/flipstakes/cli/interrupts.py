"""Makes Ctrl-C or SIGTERM end a command quietly, whatever it happens to break into."""

import _thread
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_SECONDS_BEFORE_RETRY = 0.01
_pressed: list[int] = []


def was_pressed() -> bool:
    """An interrupted import or class statement raises some other error, which means nothing."""
    return bool(_pressed)


def first_signal() -> signal.Signals:
    return signal.Signals(_pressed[0]) if _pressed else signal.SIGINT


@contextmanager
def watched() -> Iterator[None]:
    """For the whole life of the process: after the block, either signal ends it on the spot."""
    # A shell tells a background job to ignore Ctrl-C.
    numbers = [n for n in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(n) != signal.SIG_IGN]
    for number in numbers:
        signal.signal(number, _interrupt)
    sys.unraisablehook = _raise_again
    try:
        yield
    except Exception:
        if was_pressed():
            raise KeyboardInterrupt from None
        raise
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def _interrupt(number: int, _: object) -> None:
    _pressed.append(number)
    raise KeyboardInterrupt


def _raise_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python prints and drops what is raised in a finalizer, and every import runs one."""

    def later() -> None:
        time.sleep(_SECONDS_BEFORE_RETRY)
        _thread.interrupt_main(first_signal())

    if lost.exc_type is KeyboardInterrupt:
        _thread.start_new_thread(later, ())
    else:
        sys.__unraisablehook__(lost)
