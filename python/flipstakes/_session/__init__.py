"""A game that people sit at: its players, undo, hints, background thinking and autosave.

There is no terminal here. `_session.othello` and `_session.longshot` hold each game's session.
"""

from flipstakes._session.autosave import SaveFile, folder, saved_games
from flipstakes._session.base import YOU, BaseSession, Session

__all__ = ["YOU", "BaseSession", "SaveFile", "Session", "folder", "saved_games"]
