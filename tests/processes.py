"""Ctrl-C and kills for real processes, on any system."""

import ctypes
import signal
import subprocess
import sys

import pytest

IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")

# Windows gives Ctrl-C to all the processes of a console, and only one of them may send it.
_PRESS = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
assert kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def not_on_windows(reason):
    return pytest.mark.skipif(IS_WINDOWS, reason=reason)


class Process(subprocess.Popen):
    """On Windows it has a console of its own, so that Ctrl-C does not reach the tests."""

    def __init__(self, command, **options):
        flags = subprocess.CREATE_NO_WINDOW if IS_WINDOWS else 0
        super().__init__(command, creationflags=flags, **options)

    def press_ctrl_c(self):
        if IS_WINDOWS:
            subprocess.run([sys.executable, "-S", "-c", _PRESS, str(self.pid)], check=True)
        else:
            self.send_signal(signal.SIGINT)

    def __exit__(self, kind, *details):
        if kind:  # A test that fails must not wait for an endless command.
            self.kill()
        super().__exit__(kind, *details)
