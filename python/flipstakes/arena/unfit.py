"""Players that cannot start. Each one's error waits, so that a match can name them all at once."""

from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn, TypeVar

from flipstakes._players import Player, PlayerConfig, PlayerSpec, Timing

P = TypeVar("P")

CAUSES = (ValueError, OSError)


class UnfitPlayersError(Exception):
    def __init__(self, causes: dict[str, Exception]) -> None:
        super().__init__(causes)
        self.causes = causes
        """By the player's name."""

    def lines(self) -> list[str]:
        """An error of ours names its player already."""
        return [
            f"player {name!r}: {each.filename}: {each.strerror}"
            if isinstance(each, OSError)
            else str(each)
            for name, each in self.causes.items()
        ]

    def reported(self, advice: str) -> Exception:
        if len(self.causes) == 1:
            return next(iter(self.causes.values()))
        names = ", ".join(map(repr, self.causes))
        error = ValueError(f"the players {names} cannot start{advice}")
        for line in self.lines():
            error.add_note(line)
        return error


def configured(
    configure: Callable[[PlayerSpec], PlayerConfig[P]], spec: PlayerSpec
) -> PlayerConfig[P]:
    try:
        return configure(spec)
    except CAUSES as error:
        return PlayerConfig(spec.name, partial(_Unfit, error), Timing(), {})


def created(config: PlayerConfig[P]) -> Player[P]:
    try:
        return config.create()
    except CAUSES as error:
        return _Unfit(error)


class _Unfit(Player[Any]):
    def __init__(self, error: Exception) -> None:
        self._error = error

    def identify(self, *_: object, **__: object) -> NoReturn:
        raise self._error

    new_game = choose = identify
