"""Where a person stands among a state's menus."""

from collections.abc import Sequence

from flipstakes._session.longshot.schema import Choice, Menu
from flipstakes._support.text import shorten


class Walk:
    def __init__(self, menus: Sequence[Menu]) -> None:
        self._menus = menus
        self.path = [0]
        """The indexes of the menus that were opened."""

    @property
    def question(self) -> str:
        return self._menus[self.path[-1]].question

    @property
    def choices(self) -> list[Choice]:
        return self._menus[self.path[-1]].choices if self._menus else []

    def back(self) -> None:
        self.path = self.path[:-1] or [0]

    def press(self, key: str) -> Choice | None:
        """The choice, if this key completes a step. A `ValueError` says why it is refused."""
        if not (choice := next((each for each in self.choices if each.key == key), None)):
            keys = ", ".join(each.key for each in self.choices if not each.refusal)
            raise ValueError(f"{shorten(key, 20)!r} is not a choice here; the keys are {keys}")
        if choice.refusal:
            raise ValueError(choice.refusal)
        if choice.opens is None:
            return choice
        self.path = [*self.path, choice.opens]
        return None

    def keys_for(self, step: str, menu: int = 0) -> str:
        """With spaces between them."""
        for choice in self._menus[menu].choices:
            if choice.step == step:
                return choice.key
            if choice.opens is not None and (rest := self.keys_for(step, choice.opens)):
                return f"{choice.key} {rest}"
        return ""
