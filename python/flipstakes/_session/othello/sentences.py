"""Othello in plain sentences, for every view."""

from collections.abc import Mapping
from typing import TypeAlias

from flipstakes._session.base import YOU
from flipstakes._support.text import counted
from flipstakes.othello import PASS, Board, Color, Game, Move, Review, ReviewedMove, SearchResult

Names: TypeAlias = Mapping[Color, str]

LETTERS = {Color.BLACK: "X", Color.WHITE: "O"}
RULES = """\
Black and White take turns to place a disc. Whoever has more at the end wins.

A move\tPlace your disc so that a straight, unbroken line of the other side's discs lies between \
it and another of yours: across, down or diagonally. Every such line flips to your colour.

\t    X O O .    X plays on the dot:    X X X X

A pass\tA move must flip something. With no such move you pass, and only then.
The end\tIt comes when neither side can move, mostly on a full board.
A tip\tCorners can never be flipped, so take them, and be wary of the squares beside them. An \
early lead in discs means little.
Scores\t+4 means that the engine expects the move to win by four discs."""


def told(board: Board, move: Move, names: Names) -> str:
    name = names[board.turn]
    if move == PASS:
        return f"{name} had no move and passed."
    return f"{name} played {move} and flipped {len(board.flips(move))}."


def recent(game: Game) -> list[tuple[Board, Move]]:
    """Each side's latest move, and the passes since."""
    steps = list(zip(game.boards(), game.moves, strict=False))[-3:]
    return steps if PASS in game.moves[-2:] else steps[-2:]


def turn(board: Board, names: Names) -> str:
    name = names[board.turn]
    return f"Your move, as {board.turn}" if name == YOU else f"{name} to move"


def verdict(board: Board, names: Names) -> str:
    most, least = sorted(board.discs(), reverse=True)
    if not (winner := board.winner()):
        return f"A draw, with {counted(most, 'disc')} each."
    verb = "win" if names[winner] == YOU else "wins"
    return f"{names[winner]} {verb}, by {counted(most, 'disc')} to {least}."


def score(result: SearchResult) -> str:
    return f"{result.score:+z.0f}"


def lead(discs: float | None) -> str:
    """Black's lead, to follow a heading."""
    if discs is None:
        return ""
    return (
        f": {'Black' if discs > 0 else 'White'} by {abs(discs):.0f}" if round(discs) else ": even"
    )


def hint(result: SearchResult) -> str:
    discs = round(result.score)
    outcome = f"{'win' if discs > 0 else 'loss'} by {abs(discs)}" if discs else "draw"
    return f"Try {result.move}: with best play it {'is' if result.exact else 'may be'} a {outcome}."


def mistakes(review: Review, most: int) -> list[ReviewedMove]:
    """The worst ones, in the order of play."""
    marked = [each for each in review.moves if each.mark]
    worst = sorted(marked, key=lambda each: -each.loss)[:most]
    return sorted(worst, key=lambda each: each.number)


def loss(move: ReviewedMove) -> str:
    return f"{move.loss:.{0 if move.exact else 1}f}"


def judged(move: ReviewedMove, names: Names) -> str:
    played = f"Move {move.number}: {names[move.color]} played {move.move}"
    if move.best == move.move:
        return f"{played}, the best move."
    return f"{played}, {'' if move.exact else 'about '}{loss(move)} discs worse than {move.best}."


def losses(review: Review, names: Names) -> str:
    totals = ", ".join(f"{names[color]} {review.loss(color):.0f}" for color in Color)
    return f"Discs given away: {totals}."
