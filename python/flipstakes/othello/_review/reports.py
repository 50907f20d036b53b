"""The reviews that users get: records that can show themselves as text and as a page."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from flipstakes._support.arguments import instances
from flipstakes._support.files import StrPath
from flipstakes._support.wording import in_english
from flipstakes.othello._game import Game
from flipstakes.othello._nodes import Node
from flipstakes.othello._notes import NO_NOTE, Note
from flipstakes.othello._review.page import write_page
from flipstakes.othello._review.records import ReviewedGame, player_totals
from flipstakes.othello._review.text import MOVES_OF_A_LINE, VERDICT, as_html, as_text, verdict
from flipstakes.othello._vocabulary import PASS, Move

_BETTER_LINE = Note("The review's line")


@dataclass(frozen=True)
class Review(ReviewedGame):
    """A game, with the best move and the discs lost at each of its `moves`."""

    __module__ = "flipstakes.othello"

    def annotated(self) -> Game:
        """The game with each move's score in its notes, and a variation for each better line."""
        root = Node.of(self.game)
        for node, move in zip(reversed(root.line()), reversed(self.moves), strict=False):
            if move.move != PASS and node.parent:
                own = VERDICT.sub("", node.note.comment).strip()  # an earlier review's gives way
                comment = f"{own} {verdict(move, move is self.turning_point)}".strip()
                node.note = node.note._replace(comment=comment, score=move.score)
                _set_better_line(node.parent, move.pv[:MOVES_OF_A_LINE] if move.mark else ())
        return root.game(self.game.headers)

    def write_html(self, path: StrPath, *, lang: str = "en") -> None:
        """Writes a self-contained page with a board to `path`. `lang` is `en`, `ja` or `ko`."""
        write_page([self], path, lang)

    def __str__(self) -> str:
        return as_text([self])

    def _repr_html_(self) -> str:
        return as_html([self])


class ReviewSummary:
    """Many `reviews`, summed up by player. A side without a name counts as Black or White.

    Its attribute `players` has the `PlayerTotals` of each, those who lost the fewest discs a game
    first.
    """

    __module__ = "flipstakes.othello"

    def __init__(self, reviews: Iterable[Review]) -> None:
        self.reviews = list(instances("reviews", reviews, Review))
        self.players = player_totals(self.reviews)
        """Those who lost the fewest discs a game come first."""

    def to_dict(self) -> dict[str, Any]:
        """The games and the players' totals, fit for JSON."""
        return {
            "games": [review.to_dict() for review in self.reviews],
            "players": in_english(list(map(asdict, self.players))),
        }

    def write_html(self, path: StrPath, *, lang: str = "en") -> None:
        """Writes a page with the totals and every game to `path`. `lang` is `en`, `ja` or `ko`."""
        write_page(self.reviews, path, lang)

    def __str__(self) -> str:
        return as_text(self.reviews)

    def _repr_html_(self) -> str:
        return as_html(self.reviews)


def _set_better_line(position: Node, moves: tuple[Move, ...]) -> None:
    """It is a variation of its own, so that no engine's move passes for the end of a person's line.

    An earlier review's gives way, unless somebody has branched it or commented on it.
    """
    for other in position.children[1:]:
        notes = [node.note for node in other.below()]
        if notes == [_BETTER_LINE] + [NO_NOTE] * (len(other.line()) - 1):
            position.children.remove(other)
    node = position
    for move in Game(moves, position.board).moves:
        node = node.branch(move, _BETTER_LINE if node is position else NO_NOTE)
