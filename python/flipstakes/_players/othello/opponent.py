"""Lets any player of a match play one side of a game in which moves can be taken back."""

import os

from flipstakes._core import StopToken
from flipstakes._players.clock import Clock
from flipstakes._players.faults import Fault
from flipstakes._players.othello.position import OthelloPosition
from flipstakes._players.player import PlayerConfig, ask, begin
from flipstakes.othello import Game, Move


class Opponent:
    """A clock only paces it. `name` is what its errors call it."""

    def __init__(self, config: PlayerConfig[OthelloPosition], name: str) -> None:
        self.name = name
        self._process = os.getpid()
        self._player, self._clock = config.create(), Clock(config.timing)
        self._known: OthelloPosition | None = None
        """The game up to its own last move, while that is what the player believes in."""
        try:
            config.identify(self._player)
        except BaseException:
            self.close()
            raise

    def choose(self, game: Game, seed: int, stop: StopToken) -> Move:
        """Any one thread may call it. A player that fails raises `RuntimeError`.

        Unless `game` goes on from its last move, it begins a new game there, with `seed`.
        """
        if self._process != os.getpid():  # After a fork, any program of its own is the parent's.
            self.close()
            self._process = os.getpid()
        position, self._known = self._known, None
        try:
            if not position or not _continues(game, position):
                position = OthelloPosition(game)
                self._clock = Clock(self._clock.timing, lenient=True)
                begin(self._player, position, seed, self._clock)
            for move in game.moves[len(position.opening.moves) + len(position.moves) :]:
                position.play(move)
            move, seconds, _ = ask(self._player, position, self._clock, stop)
        except Fault as fault:
            raise fault.reported(self.name) from None
        position.play(move, seconds)
        self._known = position
        return move

    def forget_game(self) -> None:
        self._known = None

    def close(self) -> None:
        self.forget_game()
        self._player.close()


def _continues(game: Game, known: OthelloPosition) -> bool:
    moves = [*known.opening.moves, *known.moves]
    return game.start == known.opening.start and game.moves[: len(moves)] == moves
