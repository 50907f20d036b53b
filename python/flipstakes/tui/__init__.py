"""The terminal's view of a session: it draws and reads keys, full screen or by typed lines."""

from flipstakes.tui.lines import has_terminal

__all__ = ["has_terminal"]
