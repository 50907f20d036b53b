"""Near-even openings for matches: the built-in set, and the generator that made it."""

import random
from collections.abc import Iterator
from pathlib import Path

from flipstakes._core.othello import Board
from flipstakes._support.arguments import real_number, whole_number
from flipstakes.othello._engine import Engine
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import PASS

# Shallow searches reject most candidates cheaply: each depth, and how much more it lets through.
_SCREENS = ((2, 3.0), (5, 1.0))
_MAX_TRIES_IN_VAIN = 50_000


def built_in_openings() -> list[str]:
    """The move lists that matches use by default."""
    return Path(__file__).with_name("openings.txt").read_text("ascii").split()


def generate_openings(
    count: int = 20_000, *, moves: int = 10, depth: int = 8, within: float = 2.0, seed: int = 0
) -> Iterator[Game]:
    """Yields `count` random openings of so many `moves`, which `seed` decides.

    A search to `depth` scores each of them `within` so many discs of even. No two end in the same
    position, even when turned or mirrored.

    Raises:
        ValueError: If it cannot find that many.
    """
    count = whole_number("count", count, 1, 1_000_000)
    moves = whole_number("moves", moves, 1, 40)
    depth = whole_number("depth", depth, 1, 64)
    within = real_number("within", within, 0, 64)
    rng = random.Random(whole_number("seed", seed, 0, 2**64 - 1))
    stages = [*((d, within + slack) for d, slack in _SCREENS if d < depth), (depth, within)]
    engine = Engine(hash_mb=1)

    def is_even(board: Board) -> bool:
        engine.clear()
        return all(abs(engine.search(board, depth=d).score) <= limit for d, limit in stages)

    seen = set()
    for found in range(count):
        for _ in range(_MAX_TRIES_IN_VAIN):
            game = _random_opening(rng, moves)
            if game and (position := game.board.canonical()) not in seen:
                seen.add(position)
                if is_even(game.board):
                    yield game
                    break
        else:
            raise ValueError(
                f"found only {found:,} such openings of {moves} moves; "
                "ask for fewer, for more moves, or for a wider range of scores"
            )


def _random_opening(rng: random.Random, length: int) -> Game | None:
    """Starts with f5, as is the custom. None if it meets a pass or the end of the game."""
    board, moves = Board(), []
    choices = Game("f5").moves
    for _ in range(length):
        moves.append(choices[int(rng.random() * len(choices))])  # the same in every Python
        board = board.play(moves[-1])
        if (choices := board.legal_moves()) in ([], [PASS]):
            return None
    return Game(moves)
