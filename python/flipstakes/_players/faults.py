"""The ways in which a player forfeits a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

from flipstakes._support.process import ChildError

Reason: TypeAlias = Literal["crash", "hang", "time", "flood", "illegal", "protocol", "resigned"]


class Fault(Exception):  # noqa: N818
    """A player's failure. `detail` follows the word "it": "exited with status 3".

    Where a process failed, `__cause__` is its `ChildError`, which quotes the last exchange.
    """

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason: Reason = reason
        self.detail = detail

    def reported(self, name: str) -> RuntimeError:
        """Outside a match a fault costs no game, and is an error like any other."""
        lead = f"{name} made an illegal move: it" if self.reason == "illegal" else name
        return RuntimeError(f"{lead} {self.detail}")


@contextmanager
def starting(name: str) -> Iterator[None]:
    """Before the first game, a fault is the user's to mend, so it becomes a `ValueError`."""
    try:
        yield
    except (Fault, ChildError) as fault:
        raise ValueError(f"player {name!r} cannot start: it {fault.detail}") from None
