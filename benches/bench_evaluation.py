"""The engine's judgement: against WTHOR's solved scores, FFO's best moves, and its own analysis."""

import random
import subprocess
import sys
from statistics import fmean

from benches.inputs import board_after, public_data, release_python, solved_positions
from benches.measure import Figure
from flipstakes import othello

TOURNAMENT_POSITIONS = 3000
FFO_FILES = ("obf/fforum-40-59.obf", "obf/fforum-60-79.obf")
# It uses only what the first release had, so it runs under that release's Python too.
MOVES_AT_DEPTH_15 = """
import sys
from flipstakes import othello
for text in sys.argv[1:]:
    print(othello.Engine().search(othello.Board.from_text(text), depth=15).move)
"""


def errors(engine):
    positions = list(solved_positions(range(2020, 2024)))
    estimates = {
        "with no search": (engine.evaluate, 4.4),
        "at depth 8": (lambda board: engine.search(board, depth=8).score, None),
    }
    for label, (estimate, most) in estimates.items():
        misses = [estimate(board) - stored for _, board, stored in positions]
        detail = f"bias {fmean(misses):+.2f}, {len(misses):,} positions"
        yield Figure(f"mean error in discs, {label}", fmean(map(abs, misses)), detail, at_most=most)


def best_moves_found(whose, python):
    problems = [each for name in FFO_FILES for each in othello.read_problems(public_data(name))]
    hard = [each for each in problems if each.board.empties >= 24]
    command = [python, "-I", "-c", MOVES_AT_DEPTH_15, *(each.board.to_text() for each in hard)]
    moves = map(othello.Move, subprocess.check_output(command, text=True).split())
    pairs = zip(hard, moves, strict=True)
    found = sum(problem.move_scores.get(move) == problem.score for problem, move in pairs)
    detail = f"{found} of the {len(hard)} in FFO 40 to 79 with 24 or more empty squares"
    label = f"% of best moves that {whose} finds at depth 15"
    return Figure(label, 100 * found / len(hard), detail)


def tournament_positions():
    """One from each game, with 20 to 50 empty squares and a choice of moves."""
    draw = random.Random(1)
    for year in (2022, 2023, 2021):
        for game in othello.read_games(public_data(f"wthor/WTH_{year}.wtb")):
            board = board_after(game, draw.randint(10, 40))
            if len(board.legal_moves()) > 1:
                yield board


def disagreement(engine):
    boards, differing = list(tournament_positions())[:TOURNAMENT_POSITIONS], 0
    for board in boards:
        engine.clear()
        played = engine.search(board, depth=8).move
        engine.clear()
        scores = {each.move: each.score for each in engine.analyze(board, depth=8)}
        differing += max(scores.values()) - scores[played] > 2
    detail = f"{differing} of {len(boards):,} tournament positions at depth 8"
    label = "% of moves that analyze puts over 2 discs below its best"
    return Figure(label, 100 * differing / len(boards), detail, at_most=0.25)


def figures():
    yield from errors(othello.Engine())
    yield disagreement(othello.Engine(hash_mb=4))
    yield best_moves_found("this code", sys.executable)
    yield best_moves_found("the release", release_python())
