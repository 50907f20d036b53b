"""The standings that users get: a match's figures, joined to their text and their page."""

from dataclasses import dataclass

from flipstakes._support.files import StrPath, write_text
from flipstakes.arena.figures import Figures
from flipstakes.arena.page import render_page
from flipstakes.arena.summary import as_html, as_text


@dataclass(frozen=True)
class Standings(Figures):
    __module__ = "flipstakes.arena"
    __doc__ = Figures.__doc__

    def write_html(self, path: StrPath, *, lang: str = "en") -> None:
        """Writes a self-contained page with a plot to `path`. `lang` is `en`, `ja` or `ko`."""
        write_text(path, render_page(self, self._history, lang))

    def __str__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)
