"""A game that people sit at: its players, undo, hints, background thinking and autosave.

There is no terminal here. `_session.othello` and `_session.longshot` hold each game's session.
"""

from flipstakes._session.autosave import SaveFile
from flipstakes._session.base import YOU, Session

__all__ = ["YOU", "SaveFile", "Session"]
