"""A game that people sit at: its players, undo, hints, background thinking and autosave.

A view reads a session's `state()` and hands it commands to `act` on. There is no terminal or page
here. `_session.othello` and `_session.longshot` hold each game's sessions.
"""

from flipstakes._session.autosave import SaveFile, folder, saved_games
from flipstakes._session.base import AnySession, Session
from flipstakes._session.opener import Opener
from flipstakes._session.schema import Pause, Record, Redo, Summary, Undo

__all__ = [
    "AnySession",
    "Opener",
    "Pause",
    "Record",
    "Redo",
    "SaveFile",
    "Session",
    "Summary",
    "Undo",
    "folder",
    "saved_games",
]
