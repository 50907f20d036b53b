"""Match my box: an edition as a form, and the folder of the editions that were saved from it."""

from flipstakes._session.longshot.box import schema, shelf
from flipstakes._session.longshot.box.editor import BoxEditor
from flipstakes._session.longshot.box.rows import guess_note, guessed_starts, rows_of

__all__ = ["BoxEditor", "guess_note", "guessed_starts", "rows_of", "schema", "shelf"]
