"""The phrases that reviews and sessions share."""

from flipstakes._core.othello import Board
from flipstakes._support.wording import Phrase, _, named, ngettext
from flipstakes.othello._game import Game
from flipstakes.othello._opening_names import opening_name
from flipstakes.othello._vocabulary import Color, Move

SIDES = {Color.BLACK: _("Black"), Color.WHITE: _("White")}
"""For people. `str(color)` is the name of a header, and the same in every language."""


def versus(black: str, white: str) -> Phrase:
    return _("{black} vs {white}", black=black, white=white)


def opening_phrase(position: Board | Game) -> Phrase | None:
    name = opening_name(position)
    return named("opening", name) if name else None


def discs(amount: float, is_exact: bool) -> Phrase:
    if is_exact:
        return ngettext("{count} disc", "{count} discs", round(amount))
    return _("about {amount:.1f} discs", amount=amount)


def judgement(loss: float, mark: str, best: Move, is_exact: bool) -> Phrase:
    """What a review says of one move."""
    if not loss:
        return _("The best move.") if is_exact else _("It seems the best move.")
    better = _("{move} was best", move=best) if is_exact else _("{move} looks best", move=best)
    values = {"discs": discs(loss, is_exact), "better": better}
    if mark == "??":
        return _("A blunder: it lost {discs}, and {better}.", **values)
    if mark:
        return _("A mistake: it lost {discs}, and {better}.", **values)
    return _("It lost {discs}, and {better}.", **values)
