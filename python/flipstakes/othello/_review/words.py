"""How a review reads, in the terminal and on its page alike."""

from flipstakes.othello._formats.headers import result_of
from flipstakes.othello._review.records import (
    BLUNDER,
    MISTAKE,
    Review,
    ReviewedMove,
    ReviewSummary,
    outcome,
    player_name,
)
from flipstakes.othello._vocabulary import Color


def title(review: Review) -> str:
    return " vs ".join(player_name(review.game, color) for color in Color)


def ending(review: Review) -> str:
    board = review.game.board
    if not board.is_over():
        return "Not played to the end"
    winner, lead = board.winner(), abs(board.final_score())
    return f"{winner} won {result_of(lead)}" if winner else "Drawn 32-32"


def discs(value: float, exact: bool, sign: str = "") -> str:
    """A proven number is whole, and an estimate has a decimal."""
    return f"{value:{sign}z.{0 if exact else 1}f}"


def mark(move: ReviewedMove) -> str:
    return "??" if move.loss >= BLUNDER else "?" if move.loss >= MISTAKE else ""


def turning_point(review: Review) -> str:
    if not (move := review.turning_point):
        return "No reviewed move changed the result."
    before, after = outcome(move.best_score), outcome(move.score)
    return (
        f"The result turned at move {move.number}: {move.color}'s {move.move} changed a {before} "
        f"into a {after}, and {move.best} was best ({'proven' if move.exact else 'estimated'})."
    )


def player_table(summary: ReviewSummary) -> list[list[str]]:
    """The header, and then a row for each player."""
    rows = [["Player", "Games", "Discs lost", "Proven", "Per game", "Mistakes"]]
    for each in summary.players:
        losses = [f"{each.loss:.1f}", f"{each.exact_loss:.0f}", f"{each.loss / each.games:.1f}"]
        rows.append([each.name, f"{each.games:,}", *losses, f"{each.mistakes:,}"])
    return rows
