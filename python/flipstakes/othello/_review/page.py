"""The page of a review. Its script knows no rules: it is told which discs each move turns."""

from collections.abc import Sequence
from typing import Any

from flipstakes._core.othello import Board
from flipstakes._support.files import StrPath, write_text
from flipstakes._support.wording import escaped, joined, ngettext
from flipstakes.othello._review import text
from flipstakes.othello._review.records import ReviewedGame, ReviewedMove, player_name
from flipstakes.othello._vocabulary import PASS, Color, Move
from flipstakes.othello._words import judgement

MAX_GAMES = 1000
_MOVES_OF_A_LINE = 24


def check_size(games: int) -> None:
    if not 1 <= games <= MAX_GAMES:
        raise ValueError(f"a page holds from 1 to {MAX_GAMES:,} games, not {games:,}")


def write_page(reviews: Sequence[ReviewedGame], path: StrPath, lang: str) -> None:
    from flipstakes._support.pages import render

    check_size(len(reviews))
    games = list(map(_game, reviews))
    many = ngettext("{count:,} Othello game", "{count:,} Othello games", len(games))
    title = games[0]["title"] if len(games) == 1 else many
    tables = text.player_tables(reviews)
    page = render("review.html", lang=lang, title=title, games=games, tables=tables)
    write_text(path, page)


def _game(review: ReviewedGame) -> dict[str, Any]:
    game = review.game
    steps = _steps(game.start, game.moves)
    moments = [each.number for color in Color for each in review.moments(color)]
    for step, move in zip(reversed(steps), reversed(review.moves), strict=False):
        step["review"] = _verdict(move, move is review.turning_point)
        step["review"]["matters"] = bool(move.mark) and move.number in moments
    facts = [*map(game.headers.get, ("Event", "Date")), text.ending(review), text.opening(review)]
    return {
        "title": escaped(text.title(review)),
        "names": [escaped(player_name(game, color)) for color in Color],
        "facts": escaped(joined(filter(None, facts), " · ")),
        "turningPoint": review.conclusion,
        "start": game.start.to_text(),
        "steps": steps,
    }


def _verdict(move: ReviewedMove, is_turning_point: bool) -> dict[str, Any]:
    for_black = 1 if move.color == Color.BLACK else -1
    return {
        "before": for_black * move.best_score,
        "after": for_black * move.score,
        "text": judgement(move.loss, move.mark, move.best, move.exact),
        "exact": move.exact,
        "mark": move.mark,
        "reasons": [
            {
                "text": each.text,
                "board": each.board.to_text(),
                "squares": list(map(str, each.squares)),
            }
            for each in move.explain()
        ],
        "turns": is_turning_point,
        "line": _steps(move.board, list(move.pv[:_MOVES_OF_A_LINE])) if move.loss else [],
    }


def _steps(board: Board, moves: list[Move]) -> list[dict[str, Any]]:
    steps = []
    for move in moves:
        changed = [] if move == PASS else sorted([move, *board.flips(move)])
        steps.append({"move": int(move), "discs": list(map(int, changed))})
        board = board.play(move)
    return steps
