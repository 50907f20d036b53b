"""Who answers the agent's moves in Othello: a level, or any player of a match."""

from typing import Any

from flipstakes._core import StopToken
from flipstakes._players import Description, Timing, parse_player
from flipstakes._players.othello import SHALLOW_LEVEL, Opponent, configure, level_of
from flipstakes.othello import Board, Engine, Game, Move


def level_engine(level: float, seed: int = 0) -> Engine:
    return Engine(hash_mb=1 if level <= SHALLOW_LEVEL else 16, level=level, seed=seed)


class LevelOpponent:
    is_native = has_chance = True

    def __init__(self, level: float) -> None:
        self.level = level
        self.new_game(0)

    def new_game(self, seed: int) -> None:
        self._engine = level_engine(self.level, seed)

    def choose(self, board: Board, start: Board, moves: list[Move]) -> Move:
        # With an empty table the reply depends on the seed alone, and so survives pickling.
        self._engine.clear()
        return self._engine.search(board).pv[0]

    def close(self) -> None:
        pass


class PlayerOpponent:
    """A pickle holds its description, and its copy takes up the game where that stands."""

    def __init__(self, description: Description, sets_boards: bool, seed: int = 0) -> None:
        self._description, self._sets_boards, self._seed = description, sets_boards, seed
        spec = parse_player(description)
        config = configure(
            spec, Timing(), in_process=not spec.group("env"), sets_boards=sets_boards
        )
        self.level = level_of(spec) or 0
        is_random = (spec.builtin, spec.options) == ("random", {})
        self.is_native = is_random or spec.options.keys() == {"level"}
        self.has_chance = spec.builtin in ("random", "greedy") or self.level > 0
        """As far as we know, which of a program or a function is never."""
        self._opponent = Opponent(config, f"the opponent {config.name}")

    def new_game(self, seed: int) -> None:
        self._seed = seed
        self._opponent.forget_game()

    def choose(self, board: Board, start: Board, moves: list[Move]) -> Move:
        return self._opponent.choose(Game(moves, start), self._seed, StopToken())

    def close(self) -> None:
        self._opponent.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._description, self._sets_boards, self._seed)
