"""How a review reads, in the terminal and on its page alike."""

import re
from collections.abc import Sequence

from flipstakes._support.text import html_table, printable, table
from flipstakes._support.wording import _, joined
from flipstakes.othello._formats.headers import result_of
from flipstakes.othello._review.reasons import LABELS, OTHER
from flipstakes.othello._review.records import (
    PHASES,
    ReviewedGame,
    ReviewedMove,
    player_name,
    player_totals,
)
from flipstakes.othello._vocabulary import PASS, Color
from flipstakes.othello._words import SIDES, judgement, opening_phrase, versus

MOVES_OF_A_LINE = 8
VERDICT = re.compile(
    r"\?\?? Loses (?:about )?[\d.]+ discs; better (?:is|seems) [\w ]+\."
    r"(?: The (?:result turned|game seems to turn) here\.)?"
)


def as_text(reviews: Sequence[ReviewedGame]) -> str:
    """One game move by move, or many with a row each, and then the players."""
    if len(reviews) == 1:
        (review,) = reviews
        blocks = [printable(_heading(review)), *filter(None, (_moments(review, c) for c in Color))]
        blocks += [table(_moves(review), "><<>><<<"), review.conclusion]
    else:
        blocks = [table(_games(reviews), "><<")]
    totals, *kinds = player_tables(reviews)
    return "\n\n".join([*blocks, table(totals), *(table(each, "<>>><") for each in kinds)])


def as_html(reviews: Sequence[ReviewedGame]) -> str:
    """The same, for a notebook."""
    if len(reviews) == 1:
        (review,) = reviews
        first = html_table(_moves(review), f"{_heading(review)} {review.conclusion}")
    else:
        first = html_table(_games(reviews))
    return first + "".join(map(html_table, player_tables(reviews)))


def verdict(move: ReviewedMove, is_turning_point: bool) -> str:
    """The comment on a mistake, which `VERDICT` matches."""
    if not move.mark:
        return ""
    line = " ".join(map(str, move.pv[:MOVES_OF_A_LINE]))
    if move.exact:
        turn = " The result turned here." * is_turning_point
        return f"{move.mark} Loses {move.loss:.0f} discs; better is {line}.{turn}"
    turn = " The game seems to turn here." * is_turning_point
    return f"{move.mark} Loses about {move.loss:.1f} discs; better seems {line}.{turn}"


def title(review: ReviewedGame) -> str:
    return versus(*(player_name(review.game, color) for color in Color))


def ending(review: ReviewedGame) -> str:
    board = review.game.board
    if not board.is_over():
        if why := review.game.headers.get("Termination"):
            return _("Not played to the end ({why})", why=why)
        return _("Not played to the end")
    if not (winner := board.winner()):
        return _("Drawn 32-32")
    return _("{side} won {score}", side=SIDES[winner], score=result_of(abs(board.final_score())))


def opening(review: ReviewedGame) -> str:
    name = opening_phrase(review.game)
    return _("Opening: {name}", name=name) if name else ""


def player_tables(reviews: Sequence[ReviewedGame]) -> list[list[list[str]]]:
    """The players' totals and, for several games, where their discs went. Each has a header."""
    players = player_totals(reviews)
    totals: list[list[str]] = [
        [_("Player"), _("Games"), _("Discs lost"), _("Proven"), _("Per game"), _("Mistakes")]
    ]
    kinds: list[list[str]] = [[_("Discs lost a game"), *PHASES.values(), _("Mostly because")]]
    for each in players:
        losses = [f"{each.loss:.1f}", f"{each.exact_loss:.0f}", f"{each.loss / each.games:.1f}"]
        totals.append([each.name, f"{each.games:,}", *losses, f"{each.mistakes:,}"])
        reasons = [(key, loss) for key, loss in each.by_reason.items() if key != OTHER]
        chief = (
            joined([LABELS[key], f"{loss / each.games:.1f}"], " ") for key, loss in reasons[:3]
        )
        phases = (f"{loss / each.games:.1f}" for loss in each.by_phase.values())
        kinds.append([each.name, *phases, joined(chief, " · ")])
    return [totals, kinds] if len(reviews) > 1 else [totals]


def _heading(review: ReviewedGame) -> str:
    return "".join(
        f"{part}. " for part in (title(review), ending(review), opening(review)) if part
    )[:-1]


def _moments(review: ReviewedGame, color: Color) -> str:
    lines = [
        f"  {each.number}. {each.move}{each.mark} "
        + judgement(each.loss, each.mark, each.best, each.exact)
        + "".join(f"\n      {reason.text}" for reason in each.explain()[:2])
        for each in review.moments(color)
    ]
    return "\n".join([f"What mattered most for {color}:", *lines]) if lines else ""


def _moves(review: ReviewedGame) -> list[Sequence[object]]:
    header = ["#", "Side", "Move", "Score", "Loss", "Proven", "Better", "Why"]
    return [header, *map(_move_row, review.moves)]


def _games(reviews: Sequence[ReviewedGame]) -> list[Sequence[object]]:
    header = ["#", "Game", "Result", "Black lost", "White lost", "Turned at"]
    return [header, *(_game_row(*each) for each in enumerate(reviews, 1))]


def _move_row(move: ReviewedMove) -> list[object]:
    decimals = 0 if move.exact else 1
    return [
        "" if move.move == PASS else move.number,
        move.color,
        f"{move.move}{move.mark}",
        f"{move.score:+z.{decimals}f}",
        f"{move.loss:.{decimals}f}" if move.loss else "",
        "yes" if move.exact else "",
        " ".join(map(str, move.pv[:MOVES_OF_A_LINE])) if move.loss else "",
        LABELS[move.reasons[0]] if move.reasons else "",
    ]


def _game_row(number: int, review: ReviewedGame) -> list[object]:
    turn = review.turning_point
    losses = (f"{review.loss(color):.1f}" for color in Color)
    where = f"{turn.number}. {turn.move}" if turn else "-"
    return [number, title(review), ending(review), *losses, where]
