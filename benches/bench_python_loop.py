"""Whole random games played move by move from Python, against the rust-reversi package."""

import random

import rust_reversi

from benches.measure import Figure, best_times
from flipstakes import othello

GAMES = 2000


def our_game(choose):
    board = othello.Board()
    while moves := board.legal_moves():
        board = board.play(choose(moves))
    return board.discs()


def their_game(choose):
    """The quickest loop that its API allows: it asks about passes only when there is no move."""
    board = rust_reversi.Board()
    while True:
        if moves := board.get_legal_moves_vec():
            board.do_move(choose(moves))
        elif board.is_game_over():
            return board.black_piece_num(), board.white_piece_num()
        else:
            board.do_pass()


def many(game):
    def play():
        choose = random.Random(1).choice
        for _ in range(GAMES):
            game(choose)

    return play


def figures():
    ours, theirs = best_times(many(our_game), many(their_game))
    detail = f"{GAMES / ours:,.0f} and {GAMES / theirs:,.0f} games a second"
    yield Figure(
        "random games from Python / with rust-reversi", theirs / ours, detail, at_least=1.3
    )


def test_flipstakes(benchmark):
    benchmark(our_game, random.Random(1).choice)


def test_rust_reversi(benchmark):
    benchmark(their_game, random.Random(1).choice)
