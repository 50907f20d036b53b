"""The reviews that users get: records that can show themselves as text and as a page."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from flipstakes._support.arguments import instances
from flipstakes._support.files import StrPath
from flipstakes._support.wording import in_english
from flipstakes.othello._game import Game
from flipstakes.othello._review.page import write_page
from flipstakes.othello._review.records import ReviewedGame, player_totals
from flipstakes.othello._review.text import VERDICT, as_html, as_text, verdict
from flipstakes.othello._vocabulary import PASS


@dataclass(frozen=True)
class Review(ReviewedGame):
    """A game, with the best move and the discs lost at each of its `moves`."""

    __module__ = "flipstakes.othello"

    def annotated(self) -> Game:
        """The game with each move's score in its notes, and the better line at each mistake."""
        notes = list(self.game.notes)
        for at, move in enumerate(self.moves, len(notes) - len(self.moves)):
            if move.move != PASS:
                own = VERDICT.sub("", notes[at].comment).strip()  # an earlier review's gives way
                comment = f"{own} {verdict(move, move is self.turning_point)}".strip()
                notes[at] = notes[at]._replace(comment=comment, score=move.score)
        return Game(self.game.moves, self.game.start, self.game.headers, notes)

    def write_html(self, path: StrPath, *, lang: str = "en") -> None:
        """Writes one page that needs no other file, with a board, in `en`, `ja` or `ko`."""
        write_page([self], path, lang)

    def __str__(self) -> str:
        return as_text([self])

    def _repr_html_(self) -> str:
        return as_html([self])


class ReviewSummary:
    """Many reviews, summed up by player. A side without a name counts as Black or White."""

    __module__ = "flipstakes.othello"

    def __init__(self, reviews: Iterable[Review]) -> None:
        self.reviews = list(instances("reviews", reviews, Review))
        self.players = player_totals(self.reviews)
        """Those who lost the fewest discs a game come first."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": [review.to_dict() for review in self.reviews],
            "players": in_english(list(map(asdict, self.players))),
        }

    def write_html(self, path: StrPath, *, lang: str = "en") -> None:
        """Writes one page with the players' totals and every game, in `en`, `ja` or `ko`."""
        write_page(self.reviews, path, lang)

    def __str__(self) -> str:
        return as_text(self.reviews)

    def _repr_html_(self) -> str:
        return as_html(self.reviews)
