"""Othello for two agents, and for one agent against any player."""

from functools import partial
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from flipstakes._players import Description
from flipstakes._support.arguments import one_of, real_number
from flipstakes.envs import _turns
from flipstakes.envs._opponents import LevelOpponent, PlayerOpponent
from flipstakes.envs._pictures import Picture, board_picture
from flipstakes.envs._starts import asked_start, start_lines
from flipstakes.othello import PASS, Board, Color, Game, IllegalMoveError, Move
from flipstakes.othello._internal import HIGHEST_LEVEL, Openings, built_in_lines, parse_transcript

_ACTIONS = PASS + 1
_COLORS = (Color.BLACK, Color.WHITE)


def _planes_space() -> spaces.Space[Any]:
    return spaces.Box(0, 1, (2, 8, 8), np.int8)


def _planes(board: Board, color: Color) -> NDArray[np.int8]:
    return Board(board.black, board.white, color).planes(np.empty((2, 8, 8), np.int8))


def shown(board: Board, mode: str | None) -> str | Picture | None:
    return _turns.rendered(board, mode, partial(board_picture, board.black, board.white))


def _drawn(lines: tuple[str, ...], rng: np.random.Generator) -> Game:
    return parse_transcript(lines[rng.integers(len(lines))])


def _result(board: Board, color: Color) -> tuple[float, int]:
    score = board.final_score() * (1 if color is Color.BLACK else -1)
    return float(np.sign(score)), score


class OthelloEnv(_turns.TurnBasedEnv):
    """A PettingZoo environment for the agents `black` and `white`. A forced pass is action 64.

    An observation is the agent's discs and then its opponent's. The last reward is 1, 0 or -1. Each
    game begins at one of `openings`, or at the `board` in the options of `reset`.

    `render_mode` is `"ansi"`, `"human"` or `"rgb_array"`. An illegal action is a `ValueError`.

    Example:
        >>> from flipstakes.envs import OthelloEnv
        >>> env = OthelloEnv()
        >>> env.reset(seed=1)
        >>> env.step(37)  # f5
        >>> env.agent_selection
        'white'
    """

    metadata: ClassVar[dict[str, Any]] = _turns.TurnBasedEnv.metadata | {"name": "othello_v0"}

    def __init__(self, *, openings: Openings | None = None, render_mode: str | None = None) -> None:
        super().__init__([color.value for color in _COLORS], _planes_space(), _ACTIONS, render_mode)
        self._board = Board()
        self._lines, self._rng = start_lines(openings), np.random.default_rng()

    @property
    def board(self) -> Board:
        """The present position."""
        return self._board

    def _begin(self, seed: int | None, options: dict[str, Any] | None) -> None:
        self._rng = self._rng if seed is None else np.random.default_rng(seed)
        self._board = (asked_start(options) or _drawn(self._lines, self._rng)).board

    def _play(self, action: int) -> None:
        self._board = self._board.play(action)

    def _seat(self) -> int:
        return _COLORS.index(self._board.turn)

    def _view(self, seat: int) -> tuple[NDArray[Any], NDArray[np.int8]]:
        mask = np.zeros(_ACTIONS, np.int8)
        mask[self._board.legal_moves()] = seat == self._seat()
        return _planes(self._board, _COLORS[seat]), mask

    def _results(self) -> list[tuple[float, int]] | None:
        return [_result(self._board, color) for color in _COLORS] if self._board.is_over() else None

    def render(self) -> Any:
        return shown(self._board, self.render_mode)


class OthelloVersusEnv(gymnasium.Env[NDArray[np.int8], int]):
    """A Gymnasium environment: the agent plays `color`, or a random one, against `level`.

    `opponent` replaces the level by any player of a match. A callable runs in this process. Each
    game begins at one of `openings`: by default the start, or the built-in ones if the opponent may
    play the same way every time. `reset` takes a `board` in its options instead.

    Forced passes are made for the agent. `info["action_mask"]` and `action_masks()` mark the legal
    squares. An illegal action loses the game, and `info["illegal"]` says why it was illegal.

    `render_mode` is as in `OthelloEnv`. Gymnasium knows the class as `flipstakes/Othello-v0`.

    Example:
        >>> from flipstakes.envs import OthelloVersusEnv
        >>> env = OthelloVersusEnv(level=1, color="black")
        >>> observation, info = env.reset(seed=1)
        >>> info["action_mask"].nonzero()[0].tolist()
        [19, 26, 37, 44]
    """

    metadata = {"render_modes": _turns.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        level: float = 1,
        *,
        opponent: Description | None = None,
        color: Color | str | None = None,
        openings: Openings | None = None,
        render_mode: str | None = None,
    ) -> None:
        if not isinstance(color, Color | None):
            one_of("color", color, "black", "white")
        if real_number("level", level, 1, HIGHEST_LEVEL) != 1 and opponent is not None:
            raise ValueError("give a level or an opponent, not both")
        lines = start_lines(openings)
        sets_boards = any(" " in line for line in lines)
        self._opponent = (
            LevelOpponent(level) if opponent is None else PlayerOpponent(opponent, sets_boards)
        )
        self._lines = (
            lines if openings is not None or self._opponent.has_chance else built_in_lines()
        )
        self._wanted_color = Color(color) if color else None
        self._board, self._color, self._is_under_way = Board(), Color.BLACK, False
        self._start = self._board
        self._moves: list[Move] = []
        self._has_begun = False
        self.render_mode = _turns.checked_render_mode(render_mode)
        self.observation_space = _planes_space()
        self.action_space = spaces.Discrete(_ACTIONS)  # type: ignore[assignment]

    @property
    def board(self) -> Board:
        """The present position."""
        return self._board

    def action_masks(self) -> NDArray[np.int8]:
        """(65,) int8: 1 for each legal action."""
        mask = np.zeros(_ACTIONS, np.int8)
        mask[self._board.legal_moves()] = self._is_under_way
        return mask

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        super().reset(seed=_turns.checked_seed(seed))
        asked, self._has_begun = asked_start(options), True
        self._opponent.new_game(int(self.np_random.integers(1 << 62)))
        drawn = asked.board.turn if asked else _COLORS[self.np_random.integers(2)]
        opening = asked or _drawn(self._lines, self.np_random)
        self._color, self._start = self._wanted_color or drawn, opening.start
        self._is_under_way = False
        self._advance(opening.board, opening.moves)
        return _planes(self._board, self._color), {"action_mask": self.action_masks()}

    def step(self, action: int) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        if not self._has_begun:
            raise RuntimeError(_turns.NO_GAME)
        reward, info = 0.0, dict[str, Any]()
        if self._is_under_way:
            try:
                after = self._board.play(move := Move(_turns.action_number(action, _ACTIONS)))
            except IllegalMoveError as error:
                reward, info["illegal"], self._is_under_way = -1.0, str(error), False
            else:
                self._advance(after, [*self._moves, move])
            if self._board.is_over():
                reward, info["score"] = _result(self._board, self._color)
        info["action_mask"] = self.action_masks()
        return _planes(self._board, self._color), reward, not self._is_under_way, False, info

    def render(self) -> Any:
        return shown(self._board, self.render_mode)

    def close(self) -> None:
        self._opponent.close()

    def _advance(self, board: Board, moves: list[Move]) -> None:
        """Plays on after `moves` until the agent has a choice. An error changes nothing."""
        while (legal := board.legal_moves()) and (board.turn is not self._color or legal == [PASS]):
            moves.append(
                PASS if legal == [PASS] else self._opponent.choose(board, self._start, moves)
            )
            board = board.play(moves[-1])
        self._board, self._moves, self._is_under_way = board, moves, not board.is_over()
        if self.render_mode == "human":
            self.render()


gymnasium.register(
    "flipstakes/Othello-v0",
    "flipstakes.envs:OthelloVersusEnv",
    vector_entry_point="flipstakes.envs._othello_vector:make_vector",
)
