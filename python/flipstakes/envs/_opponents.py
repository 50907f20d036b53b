"""Who answers the agent's moves in Othello: a level, or any player of a match."""

from typing import Any

from flipstakes._players import Clock, Description, Fault, Timing, ask, begin, parse_player
from flipstakes._players.othello import OthelloPosition, configure
from flipstakes.othello import Board, Engine, Game, Move

_HASH_MB = 16


class LevelOpponent:
    def __init__(self, level: int) -> None:
        self._level = level
        self.new_game(0)

    def new_game(self, seed: int) -> None:
        self._engine = Engine(hash_mb=_HASH_MB, level=self._level, seed=seed)

    def choose(self, board: Board, moves: list[Move]) -> Move:
        # With an empty table the reply depends on the seed alone, and so survives pickling.
        self._engine.clear()
        return self._engine.search(board).pv[0]

    def close(self) -> None:
        pass


class PlayerOpponent:
    """A pickle holds its description, and its copy takes up the game where that stands."""

    def __init__(self, description: Description, seed: int = 0) -> None:
        self._description, self._seed = description, seed
        spec = parse_player(description)
        in_process = not spec.group("env")
        self._config = configure(spec, Timing(), in_process, sets_boards=False)
        self._player = self._config.create()
        self._clock = Clock(self._config.timing, lenient=True)
        self._position: OthelloPosition | None = None
        try:
            self._config.identify(self._player)
        except BaseException:
            self.close()
            raise

    def new_game(self, seed: int) -> None:
        self._seed, self._position = seed, None

    def choose(self, board: Board, moves: list[Move]) -> Move:
        """A player that fails raises `RuntimeError`."""
        position, self._position = self._position, None
        try:
            if position is None:
                position = OthelloPosition(Game(moves))
                self._clock = Clock(self._config.timing, lenient=True)
                begin(self._player, position, self._seed, self._clock)
            for move in moves[len(position.opening.moves) + len(position.moves) :]:
                position.play(move)
            move, seconds, _ = ask(self._player, position, self._clock)
        except Fault as fault:
            raise RuntimeError(f"the opponent {self._config.name} {fault.detail}") from None
        position.play(move, seconds)
        self._position = position
        return move

    def close(self) -> None:
        self._position = None
        self._player.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._description, self._seed)
