"""The `flipstakes othello book` commands."""

from pathlib import Path

DEFAULT_BOOK = Path("book.sqlite")
