"""The Elo of each half step between the levels, and how often weak levels let a corner go."""

from itertools import count, islice

from benches.matches import played
from benches.measure import Figure
from flipstakes import othello
from tests.othello.learners import game_between
from tests.othello.naive import CORNERS

# The top levels are slow, and no bound is set on their steps.
GAMES = {8.5: 400, 9: 400, 9.5: 200, 10: 200}
CASES = 1000


def corner_losses(level):
    """What the level loses in its own games, wherever a search finds a corner best."""
    judge = othello.Engine()
    for game in (game_between(level, level, seed) for seed in count()):
        for board, move in zip(game.boards(), game.moves, strict=False):
            if CORNERS & set(legal := board.legal_moves()) and len(legal) > 1:
                scores = judge.analyze(board, depth=64 if board.empties <= 12 else 6)
                if scores[0].move in CORNERS:
                    yield scores[0].score - next(s.score for s in scores if s.move == move)


def figures():
    standings, _ = played("level 1", ["level=1", "random"], games=1000)
    first = standings.players[0]
    yield Figure(
        "% of level=1 against random",
        100 * first.share,
        f"± {100 * first.share_error:.1f}",
        at_most=70,
    )
    for level in (1, 2, 3):
        lost = sum(loss >= 4 for loss in islice(corner_losses(level), CASES))
        name = f"% of best corners where level={level} loses 4 discs"
        yield Figure(name, 100 * lost / CASES, f"{CASES:,} cases", at_most=33.3)
    for level in (half / 2 for half in range(3, 21)):
        players = [f"level={level:g}", f"level={level - 0.5:g}"]
        standings, _ = played(f"level {level:g}", players, games=GAMES.get(level, 1000))
        detail = f"± {standings.elo_error:.0f}, {standings.games:,} games"
        bounds = {"at_least": 80, "at_most": 300} if level <= 8 else {"at_least": 0}
        yield Figure(f"Elo of {players[0]} over {players[1]}", standings.elo, detail, **bounds)
