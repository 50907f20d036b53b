"""PettingZoo and Gymnasium environments. They need the `rl` extra.

Their methods that have no description here are those of the two libraries.
"""

try:
    import gymnasium  # noqa: F401
    import pettingzoo  # noqa: F401
except ImportError:
    raise ImportError(
        "the environments need PettingZoo and Gymnasium: install Flipstakes with its `rl` extra, "
        "as in pip install '.[rl]'"
    ) from None

from flipstakes.envs._longshot import LongShotEnv
from flipstakes.envs._othello import OthelloEnv, OthelloVersusEnv

__all__ = ["LongShotEnv", "OthelloEnv", "OthelloVersusEnv"]
