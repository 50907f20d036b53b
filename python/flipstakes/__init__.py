"""Fast engines for Othello and Long Shot: The Dice Game."""

from flipstakes._core import __version__

__all__ = ["__version__"]
