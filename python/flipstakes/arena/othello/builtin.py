"""The players that need no program of their own: `random`, `greedy`, our engine and callables."""

import random
from typing import Any

from flipstakes._core import __version__
from flipstakes.arena.players.clock import Clock
from flipstakes.arena.players.python import PythonPlayer, Script
from flipstakes.othello import Board, Color, Engine, Game, Move


class RandomPlayer:
    def __init__(self) -> None:
        self._rng = random.Random()

    def identify(self) -> dict[str, Any]:
        return {"version": __version__}

    def new_game(self, opening: Game, seed: int, clock: Clock) -> None:
        self._rng.seed(seed)

    def choose(self, board: Board, played: list[tuple[Move, float]], clock: Clock) -> Move:
        moves = self._candidates(board)
        return moves[int(self._rng.random() * len(moves))]  # the same in every Python

    def close(self) -> None:
        pass

    def _candidates(self, board: Board) -> list[Move]:
        return board.legal_moves()


class GreedyPlayer(RandomPlayer):
    """Flips as many discs as it can, and breaks ties at random."""

    def _candidates(self, board: Board) -> list[Move]:
        side = 0 if board.turn == Color.BLACK else 1
        discs = {move: board.play(move).discs()[side] for move in board.legal_moves()}
        most = max(discs.values())
        return [move for move, count in discs.items() if count == most]


class EnginePlayer:
    def __init__(self, options: dict[str, Any], limits: dict[str, Any]) -> None:
        """`options` go to `Engine`, and `limits` to each of its searches."""
        self._options = options
        self._limits = limits
        self._engine = Engine(**options)

    def identify(self) -> dict[str, Any]:
        options = self._options | {"weights": self._engine.fingerprint}
        return {"version": __version__, **options, **self._limits}

    def new_game(self, opening: Game, seed: int, clock: Clock) -> None:
        if "level" in self._options:  # only levels choose by chance, and a seed is set just once
            self._engine = Engine(**self._options, seed=seed)
        else:
            self._engine.clear()

    def choose(self, board: Board, played: list[tuple[Move, float]], clock: Clock) -> Move | None:
        limits = self._limits
        if clock.timing.control and clock.left is not None:
            increment = clock.timing.control.increment
            limits = {**limits, "clock": max(clock.left, 0.001), "increment": increment}
        return self._engine.search(board, **limits).move

    def stop(self) -> None:
        """Makes a `choose` in another thread return what it has."""
        self._engine.stop()

    def close(self) -> None:
        pass


class CallablePlayer:
    def __init__(self, script: Script, timeout: float) -> None:
        self._python = PythonPlayer(script, timeout)

    def identify(self) -> dict[str, Any]:
        return self._python.identify()

    def new_game(self, opening: Game, seed: int, clock: Clock) -> None:
        self._python.new_game(seed)

    def choose(self, board: Board, played: list[tuple[Move, float]], clock: Clock) -> object:
        return self._python.ask(board, clock.patience)

    def close(self) -> None:
        self._python.close()
