"""What only the terminal says of Othello, full screen and in plain lines alike."""

from flipstakes._session.othello.schema import GameState, Score, Verdict
from flipstakes.othello import Color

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


def score(each: Score) -> str:
    return f"{each.score:+z.0f}"


def lead(discs: float | None) -> str:
    """Black's lead, to follow a heading."""
    if discs is None:
        return ""
    if not round(discs):
        return ": even"
    return f": {'Black' if discs > 0 else 'White'} by {abs(discs):.0f}"


def mistakes(state: GameState, most: int) -> list[Verdict]:
    """The worst ones, in the order of play."""
    worst = sorted((each for each in state.verdicts if each.mark), key=lambda each: -each.loss)
    return sorted(worst[:most], key=lambda each: each.number)


def judged(state: GameState, verdict: Verdict) -> str:
    name = state.names[verdict.color]
    return f"Move {verdict.number}: {name} played {verdict.move}. {verdict.text}"


def losses(state: GameState) -> str:
    loss = state.review.loss if state.review else {}
    totals = ", ".join(f"{state.names[color]} {discs:.0f}" for color, discs in loss.items())
    return f"Discs given away: {totals}."
