from . import longshot as longshot
from . import othello as othello

__all__ = ["OPTIMISED", "__version__", "longshot", "othello"]

__version__: str
OPTIMISED: bool
