"""How often a default review marks a good move or misses a mistake, and what it costs."""

import subprocess
import time
from collections import Counter

from benches.inputs import public_data, release_python
from benches.measure import Figure
from flipstakes import othello

GAMES = 500
FIRST, LAST = 24, 21
TIMING = """
import sys, time
from flipstakes import othello
began = time.process_time()
for _ in othello.review_many(sys.stdin.read().split(), jobs=1):
    pass
print(time.process_time() - began)
"""


def sample():
    games = othello.read_games(public_data("wthor/WTH_2023.wtb"))
    finished = [game for game in games if game.board.is_over()]
    return finished[:: len(finished) // GAMES][:GAMES]


def loss_by_book(book, move):
    scores = {move.board.play(each.move).canonical(): each.score for each in book.moves(move.board)}
    played = scores.get(move.board.play(move.move).canonical())
    return None if played is None else max(scores.values()) - played


def figures():
    games, count, began = sample(), Counter(), time.process_time()
    reviews = list(othello.review_many(games, jobs=1))
    seconds = time.process_time() - began
    proofs = othello.review_many(games, exact=FIRST, skip=60 - FIRST)
    with othello.Book.built_in() as book:
        for review, proof in zip(reviews, proofs, strict=True):
            for move in review.moves:
                if move.mark and (loss := loss_by_book(book, move)) is not None:
                    count.update(in_book=1, near_best=loss <= 1)
            for move, truth in zip(review.moves[::-1], proof.moves[::-1], strict=False):
                if move.board.empties >= LAST:
                    is_marked, is_mistake = bool(move.mark), truth.loss > 0
                    count.update(marks=is_marked, false=is_marked and not is_mistake)
                    count.update(mistakes=is_mistake, missed=is_mistake and not is_marked)
    for name, part, whole, most in (
        ("marked book moves within a disc of its best", "near_best", "in_book", 2),
        (f"marks on perfect moves, {LAST} to {FIRST} empty", "false", "marks", 5),
        (f"mistakes missed, {LAST} to {FIRST} empty", "missed", "mistakes", 8),
    ):
        share = 100 * count[part] / count[whole]
        yield Figure(f"% {name}", share, f"{count[part]} of {count[whole]}", at_most=most)
    moves = " ".join(game.transcript() for game in games)
    before = float(subprocess.check_output([release_python(), "-c", TIMING], input=moves.encode()))
    detail = f"{seconds / GAMES:.2f} s and {before / GAMES:.2f} s a game"
    yield Figure("time of a review / of the release's", seconds / before, detail, at_most=5)
