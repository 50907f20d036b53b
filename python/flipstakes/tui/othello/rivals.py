"""Lets any player of a match play one side of a game in which moves can be taken back."""

from contextlib import suppress
from time import perf_counter
from typing import Any

from flipstakes._support.files import naming
from flipstakes._support.text import printable, shorten
from flipstakes.arena.othello.entrants import entrant
from flipstakes.arena.players.clock import Clock, Timing
from flipstakes.arena.players.faults import Fault, starting
from flipstakes.arena.players.spec import parse_player
from flipstakes.arena.schedule import derive_seed
from flipstakes.othello import Board, Game, Move


class Rival:
    def __init__(self, description: str, start: Board, seed: int) -> None:
        spec = parse_player(description)
        entry = entrant(spec, Timing(), in_process=False, sets_boards=start != Board())
        self.name = shorten(printable(spec.name.replace("level=", "Level ")), 20)
        self._seed = seed
        self._clock = Clock(entry.timing)
        with naming(f"player {self.name!r}"):
            self._player = entry.make()
        with starting(self.name):
            self._player.identify()
        self._opening = Game()
        self._known: Game | None = None
        """The game up to its own last move, while that is what the player believes in."""

    def choose(self, game: Game) -> Move:
        """Any one thread may call it. A player that fails raises `RuntimeError`."""
        known, self._known = self._known, None
        try:
            if not known or not _continues(game, known):
                self._opening, self._clock = game, Clock(self._clock.timing)
                self._player.new_game(game, derive_seed(self._seed, len(game.moves)), self._clock)
            played = [(move, 0.0) for move in game.moves[len(self._opening.moves) :]]
            began = perf_counter()
            answer: Any = self._player.choose(game.board, played, self._clock)
        except Fault as fault:
            self._player.close()
            raise RuntimeError(f"{self.name} {fault.detail}") from None
        with suppress(Fault):  # a clock paces the player, and nobody loses on time
            self._clock.charge(perf_counter() - began)
        try:
            game.board.play(move := Move(answer))
        except (TypeError, ValueError) as error:
            raise RuntimeError(f"{self.name} broke the rules: {error}") from None
        self._known = Game([*game.moves, move], game.start)
        return move

    def stop(self) -> None:
        """Cuts short a search that nobody waits for, if the player is able to."""
        if stop := getattr(self._player, "stop", None):
            stop()

    def close(self) -> None:
        self._player.close()


def _continues(game: Game, earlier: Game) -> bool:
    return game.start == earlier.start and game.moves[: len(earlier.moves)] == earlier.moves
