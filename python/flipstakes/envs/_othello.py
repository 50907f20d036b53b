"""Othello for two agents, and for one agent against the engine."""

from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from flipstakes._support.arguments import one_of, whole_number
from flipstakes.envs import _turns
from flipstakes.othello import PASS, Board, Color, Engine, IllegalMoveError, batch

_ACTIONS = PASS + 1
_COLORS = (Color.BLACK, Color.WHITE)
_HASH_MB = 16


def _planes_space() -> spaces.Space[Any]:
    return spaces.Box(0, 1, (2, 8, 8), np.int8)


def _planes(board: Board, color: Color) -> NDArray[np.int8]:
    discs = (board.black, board.white) if color is Color.BLACK else (board.white, board.black)
    return np.array(batch.observations([discs])[0], np.int8)


def _result(board: Board, color: Color) -> tuple[float, int]:
    score = board.final_score() * (1 if color is Color.BLACK else -1)
    return float(np.sign(score)), score


class OthelloEnv(_turns.TurnBasedEnv):
    """A PettingZoo environment for the agents `black` and `white`. A forced pass is action 64.

    An observation is the agent's discs and then its opponent's. The last reward is 1, 0 or -1.
    """

    metadata: ClassVar[dict[str, Any]] = _turns.TurnBasedEnv.metadata | {"name": "othello_v0"}

    def __init__(self, *, render_mode: str | None = None) -> None:
        super().__init__([color.value for color in _COLORS], _planes_space(), _ACTIONS, render_mode)
        self._board = Board()

    @property
    def board(self) -> Board:
        return self._board

    def _begin(self, seed: int | None) -> None:
        self._board = Board()

    def _play(self, action: int) -> None:
        self._board = self._board.play(action)

    def _seat(self) -> int:
        return _COLORS.index(self._board.turn)

    def _legal(self) -> list[int]:
        return list(self._board.legal_moves())

    def _view(self, seat: int) -> NDArray[Any]:
        return _planes(self._board, _COLORS[seat])

    def _results(self) -> list[tuple[float, int]] | None:
        return [_result(self._board, color) for color in _COLORS] if self._board.is_over() else None

    def _state(self) -> object:
        return self._board


class OthelloVersusEnv(gymnasium.Env[NDArray[np.int8], int]):
    """A Gymnasium environment: the agent plays `color`, or a random one, against `level`.

    Forced passes are made for the agent. `info["action_mask"]` and `action_masks()` mark the legal
    squares. An illegal action loses the game, and `info["illegal"]` says why it was illegal.
    """

    metadata = {"render_modes": _turns.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self, level: int = 1, *, color: Color | str | None = None, render_mode: str | None = None
    ) -> None:
        if not isinstance(color, Color | None):
            one_of("color", color, "black", "white")
        self._opponent = Engine(hash_mb=_HASH_MB, level=whole_number("level", level, 1, 10))
        self._level, self._wanted_color = level, Color(color) if color else None
        self._board, self._color, self._is_under_way = Board(), Color.BLACK, False
        self._has_begun = False
        self.render_mode = _turns.checked_render_mode(render_mode)
        self.observation_space = _planes_space()
        self.action_space = spaces.Discrete(_ACTIONS)  # type: ignore[assignment]

    @property
    def board(self) -> Board:
        return self._board

    def action_masks(self) -> NDArray[np.int8]:
        mask = np.zeros(_ACTIONS, np.int8)
        mask[self._board.legal_moves()] = self._is_under_way
        return mask

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        super().reset(seed=_turns.checked_seed(seed))
        self._has_begun = True
        opponent_seed = int(self.np_random.integers(1 << 62))
        self._opponent = Engine(hash_mb=_HASH_MB, level=self._level, seed=opponent_seed)
        self._color = self._wanted_color or _COLORS[self.np_random.integers(2)]
        self._advance(Board())
        return _planes(self._board, self._color), {"action_mask": self.action_masks()}

    def step(self, action: int) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        if not self._has_begun:
            raise RuntimeError(_turns.NO_GAME)
        reward, info = 0.0, dict[str, Any]()
        if self._is_under_way:
            try:
                self._advance(self._board.play(_turns.action_number(action, _ACTIONS)))
            except IllegalMoveError as error:
                reward, info["illegal"], self._is_under_way = -1.0, str(error), False
            if self._board.is_over():
                reward, info["score"] = _result(self._board, self._color)
        info["action_mask"] = self.action_masks()
        return _planes(self._board, self._color), reward, not self._is_under_way, False, info

    def render(self) -> Any:
        return _turns.rendered(self._board, self.render_mode)

    def _advance(self, board: Board) -> None:
        """Plays on from `board` until the agent has a choice."""
        while (moves := board.legal_moves()) and (board.turn is not self._color or moves == [PASS]):
            # With an empty table the reply depends on the seed alone, and so survives pickling.
            self._opponent.clear()
            board = board.play(self._opponent.search(board).pv[0])
        self._board, self._is_under_way = board, not board.is_over()
        if self.render_mode == "human":
            self.render()


gymnasium.register("flipstakes/Othello-v0", "flipstakes.envs:OthelloVersusEnv")
