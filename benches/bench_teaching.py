"""Whether reasons and puzzles are true, how many blunders get a reason, and what both cost."""

import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import count, islice

from benches.inputs import public_data
from benches.measure import Figure
from flipstakes import othello
from tests.othello.learners import KINDS, game_between, has_one_answer, is_true

WEAK = (1, 1.5, 2, 2.5, 3, 3.5, 4)
GAMES, EACH, PUZZLES = 100, 1000, 1000
NAIVE_REACH = 9


def coverage():
    games = [game_between(WEAK[n % 7], WEAK[n // 7 % 7], 5000 + n) for n in range(GAMES)]
    began = time.process_time()
    moves = [move for review in othello.review_many(games, jobs=1) for move in review.moves]
    middle = time.process_time()
    for move in moves:
        replace(move).explain()
    share = (time.process_time() - middle) / (middle - began)
    blunders = [bool(move.reasons) for move in moves if move.mark == "??"]
    detail = f"{len(blunders):,} in {GAMES} games"
    yield Figure(
        "% of blunders with a reason", 100 * sum(blunders) / len(blunders), detail, at_least=70
    )
    yield Figure("% of a review's time for its reasons", 100 * share, at_most=20)


def truth():
    """Random players too, as levels seldom miss a corner."""
    checked, false = Counter(), 0
    engine = othello.Engine(hash_mb=4)
    for seed in count():
        game = game_between(WEAK[seed % 7], None, seed)
        for move in othello.review(game, depth=3, exact=10, engine=engine).moves:
            for reason in (each for each in move.explain() if checked[each.key] < EACH):
                checked[reason.key] += 1
                false += not is_true(move, reason)
        if min(checked[kind] for kind in KINDS) == EACH:
            break
    yield Figure("false reasons", false, f"{EACH:,} of each of {len(KINDS)} kinds", at_most=0)


def puzzles():
    began = time.process_time()
    files = [public_data(f"wthor/WTH_{year}.wtb") for year in (2022, 2021, 2020)]
    games = (game for file in files for game in othello.read_games(file))
    found = list(islice(othello.puzzles(games), PUZZLES))
    yield Figure(f"seconds for {len(found):,} puzzles", time.process_time() - began, at_most=60)
    small = [each for each in found if each.board.empties <= NAIVE_REACH]
    wrong = sum(not has_one_answer(each) for each in small)
    yield Figure(
        "puzzles that the naive solver refutes", wrong, f"{len(small)} in its reach", at_most=0
    )
    engine, solved, wrong = othello.Engine(hash_mb=16), defaultdict(list), 0
    for seed, each in enumerate(found):
        signs = [engine.solve(each.board.play(move), wld=True) for move in each.move_scores]
        best, *others = ((result.upper < 0) - (result.lower > 0) for result in signs)
        wrong += best <= max(others)
        move = othello.Engine(hash_mb=1, level=5, seed=seed).search(each.board).move
        solved[each.grade].append(each.move_scores[move] == each.score)
    yield Figure("puzzles that a solve of each move refutes", wrong, at_most=0)
    for grade, results in sorted(solved.items()):
        name = f"% of grade {grade} that level 5 solves"
        yield Figure(name, 100 * sum(results) / len(results), f"of {len(results)}")


def figures():
    for part in (coverage, truth, puzzles):
        yield from part()
