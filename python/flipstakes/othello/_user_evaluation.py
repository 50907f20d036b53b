"""What `Engine(evaluation=…)` was given, in the forms that the search, pickles and matches need."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flipstakes._support.arguments import wrong_type
from flipstakes.othello import _compiled

if TYPE_CHECKING:
    from flipstakes._support.files import StrPath
    from flipstakes.othello._evaluation import Evaluation


class UserEvaluation:
    def __init__(self, given: Evaluation | StrPath | Callable[..., float]) -> None:
        from flipstakes.othello._evaluation import Evaluation

        self.path = None
        if isinstance(given, str | PathLike):
            self.path, given = Path(given).absolute(), Evaluation.load(given)
        if not callable(given) or isinstance(given, type):
            raise wrong_type("evaluation", "an Evaluation, its path or a function", given)
        self.given: Any = given
        self.is_in_discs = isinstance(given, Evaluation) and given.is_fitted
        self.native: object
        self._alive: object
        if isinstance(given, Evaluation):
            self.native, self.checksum = given._native, given._checksum
        else:
            self.native, self._alive = _compiled.address_of(given) or (given, given)
            self.checksum = self._name

    @property
    def option(self) -> str:
        """As `evaluation=` names it in a player's description."""
        return str(self.path or self._name)

    @property
    def portable(self) -> Any:
        return _compiled.portable(self.given)

    @property
    def _name(self) -> str:
        name = getattr(self.given, "__name__", "")
        return f"__main__:{name if name.isidentifier() else 'evaluation'}"

    def __getstate__(self) -> tuple[bytes, Path | None]:
        """By value, so that a lambda or a notebook's function reaches any worker."""
        import cloudpickle

        try:
            return cloudpickle.dumps(self.portable), self.path
        except Exception as error:
            raise ValueError(f"the evaluation cannot be sent to another process: {error}") from None

    def __setstate__(self, state: tuple[bytes, Path | None]) -> None:
        import pickle

        UserEvaluation.__init__(self, pickle.loads(state[0]))
        self.path = state[1]
