from collections.abc import Callable
from typing import ParamSpec, TypeVar, final

from . import longshot as longshot
from . import othello as othello

__all__ = [
    "LONGSHOT_BUILD",
    "MAX_SECONDS",
    "OPTIMISED",
    "OTHELLO_BUILD",
    "StopToken",
    "__version__",
    "longshot",
    "othello",
    "register",
]

_P = ParamSpec("_P")
_T = TypeVar("_T")

__version__: str
OTHELLO_BUILD: str
LONGSHOT_BUILD: str
OPTIMISED: bool
MAX_SECONDS: float

def register(**objects: object) -> None: ...

@final
class StopToken:
    def __new__(cls) -> StopToken: ...
    def stop(self) -> None: ...
    @property
    def is_stopped(self) -> bool: ...
    @staticmethod
    def is_caller_stopped() -> bool: ...
    def run(self, function: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T: ...
