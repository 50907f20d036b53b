"""Fast engines for Othello and Long Shot: The Dice Game."""

from typing import TYPE_CHECKING

from flipstakes._core import __version__

if TYPE_CHECKING:
    from flipstakes._bench import Bench

__all__ = ["__version__", "bench"]


def bench(seconds: float = 0.5) -> "Bench":
    """Measures this machine's speeds on one thread, each for about `seconds`."""
    from flipstakes._bench import measure  # here, so that the package imports neither game

    return measure(seconds)
