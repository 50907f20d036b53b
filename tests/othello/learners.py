"""Games between weak levels, and naive checks of what is said of them. Benchmarks use them too."""

import random
import re

from flipstakes import othello
from tests.othello import naive

KINDS = (
    *("gives_corner", "misses_corner", "loses_corner", "x_square", "c_square", "loses_stable"),
    *("loses_region", "few_moves", "gives_moves", "flips_many", "builds_wall"),
)


def game_between(black, white, seed):
    """Each is a level, or None for random moves."""
    chance, moves, board = random.Random(seed), [], othello.Board()
    engines = [
        n and othello.Engine(hash_mb=1, level=n, seed=chance.getrandbits(60))
        for n in (black, white)
    ]
    while not board.is_over():
        engine = engines[len(moves) % 2]
        moves.append(engine.search(board).move if engine else chance.choice(board.legal_moves()))
        board = board.play(moves[-1])
    return othello.Game(moves)


def is_true(move, reason):
    """Whether the reason's fact holds in the line that was played, and not in the better one."""
    side = move.board.to_text()[-1]
    other, squares, key = naive.OTHER[side], set(reason.squares), reason.key
    played, better = naive.along(move.board, move.line), naive.along(move.board, move.pv)
    start, shown = played[0], reason.board.to_text()[:64]
    plies = next(
        n
        for n, each in enumerate(played)
        if each == shown and (n % 2 == 0) == (reason.board.turn == move.color)
    )
    numbers = [int(each) for each in re.findall(r"(?<![a-h\d])\d+", reason.text)]

    def counted(here, there):
        return squares == set(here) and numbers == [len(here), len(there)]

    def last_to_move(line):
        full = next(n for n, each in enumerate(line) if all(each[at] != "-" for at in squares))
        return side if full % 2 else other

    match key:
        case "gives_corner":
            given = naive.moves(played[1], other) - naive.moves(better[1], other)
            return bool(squares) and squares <= given & naive.CORNERS
        case "misses_corner":
            return squares == {move.best} <= naive.CORNERS and move.move not in naive.CORNERS
        case "loses_corner":
            lost = {at for at in naive.CORNERS if shown[at] == other != better[-1][at]}
            return bool(squares) and squares <= lost and len(played) > plies
        case "x_square" | "c_square":
            empty = {at for at in naive.CORNERS if start[at] == "-"}
            is_edge = len(naive.neighbours(move.move)) == 5
            beside = squares == naive.neighbours(move.move) & empty and len(squares) == 1
            return (
                beside
                and is_edge == (key == "c_square")
                and not naive.neighbours(move.best) & empty
            )
        case "loses_stable":
            there = better[min(plies, len(better) - 1)]
            lost = {at for at in naive.stable(shown) if shown[at] == other != there[at]}
            return numbers == [len(squares)] and len(squares) >= 3 and squares <= lost
        case "loses_region":
            around = {n for at in squares for n in naive.neighbours(at) if start[n] == "-"}
            return around == squares and (last_to_move(played), last_to_move(better)) == (
                other,
                side,
            )
        case "few_moves":
            here, there = naive.moves(shown, side), naive.moves(better[plies], side)
            return counted(here, there) and len(here) < len(there)
        case "gives_moves":
            here, there = naive.moves(played[1], other), naive.moves(better[1], other)
            return counted(here, there) and len(here) > len(there)
        case "flips_many":
            here, there = (naive.flips(start, side, each) for each in (move.move, move.best))
            return counted(here, there) and len(here) > len(there)
        case "builds_wall":
            here, there = naive.frontier(played[1], side), naive.frontier(better[1], side)
            return counted(here, there) and len(here) > len(there)
    raise AssertionError(key)


def has_one_answer(puzzle):
    """Whether its first move alone keeps the win or the draw that it states."""
    squares, side = puzzle.board.to_text().split()
    found = {
        square: -naive.outcome(naive.play(squares, side, square), naive.OTHER[side])
        for square in naive.moves(squares, side)
    }
    naive.outcome.cache_clear()
    stated = {move: (score > 0) - (score < 0) for move, score in puzzle.move_scores.items()}
    best = found.pop(answer := next(iter(stated)))
    return stated == found | {answer: best} and best > max(found.values())
