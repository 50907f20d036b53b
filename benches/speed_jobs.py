"""Small jobs through the public names, each timed: `python speed_jobs.py JOB FOLDER`.

It prints the processor seconds for one item and a checksum of the answers. It imports nothing from
this repository, so that another Python can run it on a release or on a peer.
"""

import io
import json
import random
import sys
import time
import warnings
import zlib
from functools import partial
from pathlib import Path

import numpy as np

ROUNDS = 5
PLIES = 5


def tournament(folder):
    from flipstakes import othello

    return list(othello.read_games(folder / "WTH_2022.wtb"))


def positions(folder, count):
    from flipstakes.othello import batch

    boards = [b for game in tournament(folder) for b in game.boards() if 20 <= b.empties <= 50]
    return batch.from_boards(random.Random(1).choices(boards, k=count))


def planes(folder):
    from flipstakes import othello

    board, out = othello.Board.from_moves("f5d6"), np.zeros((2, 8, 8), np.float32)

    def work():
        for _ in range(200_000):
            board.planes(out)
        return out.sum()

    return work, 200_000


def creversi_planes(folder):
    import creversi

    board, out = creversi.Board(), np.zeros((2, 8, 8), np.float32)
    for move in ("f5", "d6"):
        board.move_from_str(move)

    def work():
        for _ in range(200_000):
            board.piece_planes(out)
        return out.sum()

    return work, 200_000


def negamax(folder):
    from flipstakes import othello

    def value(board, depth):
        if not depth or not (children := board.children()):
            return board.lead
        best = -64
        for _, child in children:
            if (score := -value(child, depth - 1)) > best:
                best = score
        return best

    return partial(value, othello.Board.from_moves("f5d6c3d3c4f4f6f3e6e7"), PLIES), 1


def creversi_negamax(folder):
    import creversi

    def value(board, depth):
        if not depth or board.is_game_over():
            return board.diff_num()
        best = -64
        for move in board.legal_moves:
            child = board.copy()
            child.move(move)
            if (score := -value(child, depth - 1)) > best:
                best = score
        return best

    board = creversi.Board()
    for move in ("f5", "d6", "c3", "d3", "c4", "f4", "f6", "f3", "e6", "e7"):
        board.move_from_str(move)
    return partial(value, board, PLIES), 1


def random_games(play):
    def work():
        choose = random.Random(1).choice
        # The libraries list moves in different orders, so their games differ.
        return len([play(choose) for _ in range(2000)])

    return work, 2000


def games(folder):
    from flipstakes import othello

    def play(choose):
        board = othello.Board()
        while moves := board.legal_moves():
            board = board.play(choose(moves))
        return sum(board.discs())

    return random_games(play)


def creversi_games(folder):
    import creversi

    def play(choose):
        board = creversi.Board()
        while not board.is_game_over():
            board.move(choose(list(board.legal_moves)))
        return board.piece_sum()

    return random_games(play)


def rust_reversi_games(folder):
    """The quickest loop that its API allows: it asks about passes only when there is no move."""
    import rust_reversi

    def play(choose):
        board = rust_reversi.Board()
        while True:
            if moves := board.get_legal_moves_vec():
                board.do_move(choose(moves))
            elif board.is_game_over():
                return board.black_piece_num() + board.white_piece_num()
            else:
                board.do_pass()

    return random_games(play)


def evaluate(folder):
    from flipstakes.othello import Engine, batch

    rows, engine = positions(folder, 200_000), Engine()
    return lambda: batch.evaluate(rows, engine=engine, jobs=1).tobytes(), len(rows)


def search(folder):
    from flipstakes.othello import batch

    rows = positions(folder, 5000)
    return lambda: batch.search(rows, depth=4, jobs=1).scores.tobytes(), len(rows)


def written(games, format):
    from flipstakes import othello

    with warnings.catch_warnings(action="ignore"):
        othello.write_games(games, out := io.BytesIO(), format=format)
    return out.getvalue()


def read(format, folder):
    from flipstakes import othello

    games = tournament(folder)
    data = written(games, format)
    return lambda: list(othello.read_games(io.BytesIO(data))), len(games)


def write(format, folder):
    games = tournament(folder)
    return partial(written, games, format), len(games)


def book(folder):
    from flipstakes import othello

    opened = othello.Book.built_in()
    boards = [board for game in tournament(folder)[:500] for board in list(game.boards())[:12]]
    return lambda: [opened.moves(board) for board in boards], len(boards)


def first_move(board):
    return board.legal_moves()[0]


def callable_match(folder):
    from flipstakes import arena

    return lambda: arena.match([first_move, "random"], games=600, jobs=1, seed=1).games, 600


def legal_actions(folder):
    from flipstakes import longshot

    turns = []
    for seed in range(40):
        game, chance = longshot.Game(4, seed=seed), random.Random(seed)
        for _ in range(41):  # Players save their wilds, which is what makes the list long.
            tame = [each for each in game.legal_actions() if not each.wild] or game.legal_actions()
            game.apply(chance.choice(tame)) if tame else game.roll()
        if not game.needs_roll() and not game.is_over():
            turns.append(game)
    return lambda: [len(game.legal_actions()) for game in turns * 100], 100 * len(turns)


def longshot_review(folder):
    from flipstakes import longshot

    game, bot = longshot.Game(4, seed=1), longshot.Bot("random", seed=1)
    while not game.is_over():
        game.roll() if game.needs_roll() else game.apply(bot(game))
    return lambda: len(longshot.review(game).decisions), 1


def races(folder):
    from flipstakes import longshot

    def work():
        # Each release has its own dice, so the answer is the chances in whole points.
        return longshot.Race().odds(2_000_000, seed=1, threads=1).places[:, 0].round(2).tolist()

    return work, 2_000_000


def main(name, folder):
    kind, _, format = name.partition(":")
    job = partial(globals()[kind], format) if format else globals()[kind]
    (work, items), best = job(Path(folder)), float("inf")
    # A callable's time is spent in another process.
    clock = time.perf_counter if job is callable_match else time.process_time
    for _ in range(1 if job is longshot_review else ROUNDS):
        began, answers = clock(), work()
        best = min(best, clock() - began)
    print(json.dumps([best / items, zlib.crc32(repr(answers).encode())]))


if __name__ == "__main__":
    main(*sys.argv[1:])
