"""Turns a question about a board into one that any outside engine can be asked."""

from flipstakes._core.othello import Board, Limit, SearchResult, reported_result
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import PASS


def before_pass(results: list[SearchResult]) -> list[SearchResult]:
    """The results of the position after a forced pass, as those of the position before it."""
    return [
        reported_result(
            bytes([PASS, *r.pv]), 0 - r.score, -r.upper, -r.lower, r.depth, r.nodes, r.seconds
        )
        for r in results
    ]


def seconds_of(limit: Limit, board: Board) -> float | None:
    """Many programs ignore a clock, so it is shared out here, over the moves that are left."""
    if limit.clock is None:
        return limit.time
    share = min(limit.clock / (board.empties / 2 + 1) + (limit.increment or 0), limit.clock / 2)
    return share if limit.time is None else min(share, limit.time)


def leading_to(board: Board, last: Game) -> Game:
    """Moves that reach `board` if it is near the last position, as some programs need them."""
    for known in (Game(), last):
        games = [known]
        for _ in range(min(known.board.empties - board.empties, 2)):
            games = [game.play(move) for game in games for move in _squares(game.board, board)]
        for game in games:
            if game.board == board:
                return game
            if game.board.is_legal(PASS) and game.board.play(PASS) == board:
                return game.play(PASS)
    return Game(start=board)


def _squares(board: Board, target: Board) -> list[int]:
    """The next squares that could be played on the way to `target`, after any forced pass."""
    mover = board.play(PASS) if board.is_legal(PASS) else board
    return [move for move in mover.legal_moves() if target[move]]
