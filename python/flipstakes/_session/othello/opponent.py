"""Lets any player of a match play one side of a game in which moves can be taken back."""

from dataclasses import replace

from flipstakes._core import StopToken
from flipstakes._players import Clock, Fault, Timing, ask, begin, parse_player
from flipstakes._players.othello import OthelloPosition, configure
from flipstakes._session.base import failure
from flipstakes._support.seeds import derive_seed
from flipstakes._support.text import printable, shorten
from flipstakes.othello import Board, Game, Move

_BOOK_LEVEL = 6  # Lower levels would play a perfect opening, and then like a beginner.


def player_label(name: str) -> str:
    return shorten(printable(name.replace("level=", "Level ")), 20)


class Opponent:
    def __init__(self, description: str, start: Board, seed: int) -> None:
        spec = parse_player(description)
        self.name = player_label(spec.name)
        if (spec.integer("level", 0, 2**63) or 0) >= _BOOK_LEVEL:
            spec = replace(spec, options={"book": "builtin", **spec.options})
        config = configure(spec, Timing(), in_process=False, sets_boards=start != Board())
        config = replace(config, name=self.name)
        self._player = config.create()
        config.identify(self._player)
        self._seed, self._clock = seed, Clock(config.timing)
        self._opening = Game()
        self._known: Game | None = None
        """The game up to its own last move, while that is what the player believes in."""

    def choose(self, game: Game, stop: StopToken) -> Move:
        """Any one thread may call it. A player that fails raises `RuntimeError`."""
        known, self._known = self._known, None
        try:
            if not known or not _continues(game, known):
                self._opening, self._clock = game, Clock(self._clock.timing, lenient=True)
                seed = derive_seed(self._seed, len(game.moves))
                begin(self._player, OthelloPosition(game), seed, self._clock)
            position = OthelloPosition(self._opening)
            for move in game.moves[len(self._opening.moves) :]:
                position.play(move)
            move, *_ = ask(self._player, position, self._clock, stop)
        except Fault as fault:
            raise failure(self.name, fault) from None
        self._known = Game([*game.moves, move], game.start)
        return move

    def close(self) -> None:
        self._player.close()


def _continues(game: Game, earlier: Game) -> bool:
    return game.start == earlier.start and game.moves[: len(earlier.moves)] == earlier.moves
