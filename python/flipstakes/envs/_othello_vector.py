"""Many games against a built-in opponent, which step together in Rust."""

from functools import partial
from typing import Any, ClassVar

import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from flipstakes._core.othello import Versus
from flipstakes._support.arguments import whole_number
from flipstakes._support.arrays import Array, check_shape, integers, marked_rows
from flipstakes._support.pool import usable_cores
from flipstakes.envs import _turns
from flipstakes.envs._opponents import level_engine
from flipstakes.envs._othello import OthelloVersusEnv, shown
from flipstakes.envs._starts import asked_start
from flipstakes.othello import Board
from flipstakes.othello._internal import parse_transcript

_MOST_GAMES, _LEAST_WORK = 1 << 20, 200


def make_vector(num_envs: int = 1, **options: Any) -> VectorEnv[Any, Any, Any]:
    """For `gymnasium.make_vec`. Any opponent but a level or `random` steps in Python."""
    size = whole_number("num_envs", num_envs, 1, _MOST_GAMES)
    model = OthelloVersusEnv(**options)
    if model._opponent.is_native:
        return OthelloVectorEnv(size, model)
    make = partial(OthelloVersusEnv, **{**options, "openings": model._lines})
    return SyncVectorEnv([lambda: model, *[make] * (size - 1)])


class OthelloVectorEnv(VectorEnv[Array, ArrayLike, Array]):
    """Each row behaves as `model` does. A game that has ended begins anew at the next step."""

    metadata: ClassVar[dict[str, Any]] = OthelloVersusEnv.metadata | {  # type: ignore[misc]
        "autoreset_mode": AutoresetMode.NEXT_STEP
    }

    def __init__(self, size: int, model: OthelloVersusEnv) -> None:
        level = model._opponent.level
        engine = level_engine(level) if level else None
        starts = [parse_transcript(line).board for line in model._lines]
        # Only a search takes longer than a thread's start.
        threads = min(usable_cores(), int(size * level**2) // _LEAST_WORK + 1)
        self._games = Versus(
            size, threads, engine._searcher if engine else None, model._wanted_color, starts
        )
        self._has_begun = False
        self.num_envs, self.render_mode = size, model.render_mode
        self.single_observation_space = model.observation_space
        self.single_action_space = model.action_space
        self.observation_space = batch_space(model.observation_space, size)
        self.action_space = batch_space(model.action_space, size)
        model.close()

    def action_masks(self) -> Array:
        return self._games.view()[1]

    def reset(
        self, *, seed: int | list[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        start = asked_start(options, "reset_mask")
        rows = marked_rows((options or {}).get("reset_mask"), self.num_envs)
        marks = np.isin(np.arange(self.num_envs), rows).tolist()
        drawn = None
        if seed is not None or not self._has_begun:
            seeds = [_turns.checked_seed(each) for each in np.ravel(np.array(seed, object))]
            self.np_random = np.random.default_rng([s for s in seeds if s is not None] or None)
            drawn = int(self.np_random.integers(1 << 63))
        planes, masks, *_ = self._games.reset(drawn, marks, start.board if start else None)
        self._has_begun = True
        return planes, self._infos(masks)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        if not self._has_begun:
            raise RuntimeError(_turns.NO_GAME)
        array = integers("actions", actions)
        check_shape("actions", array, (self.num_envs,))
        planes, masks, rewards, ended, scores, causes = self._games.step(np.array(array, np.int64))
        infos = self._infos(masks)
        for key, endings, dtype in (("score", scores, np.int64), ("illegal", causes, object)):
            if endings:
                rows, values = map(list, zip(*endings, strict=True))
                infos[key] = np.zeros(self.num_envs, dtype)
                infos[f"_{key}"] = np.zeros(self.num_envs, np.bool_)
                infos[key][rows], infos[f"_{key}"][rows] = values, True
        return planes, rewards, ended, np.zeros(self.num_envs, np.bool_), infos

    def render(self) -> tuple[Any, ...]:
        return tuple(shown(board, self.render_mode) for board in self._boards())

    def call(self, name: str) -> tuple[Any, ...]:
        """Each game's `board`, `action_masks` or `render`, as Gymnasium's own vectors give them."""
        known: dict[str, Any] = {
            "board": self._boards,
            "action_masks": self.action_masks,
            "render": self.render,
        }
        if name not in known:
            raise AttributeError(f"the games have {', '.join(known)}, but no {name!r}")
        return tuple(known[name]())

    get_attr = call

    def _boards(self) -> list[Board]:
        return [self._games.board(row) for row in range(self.num_envs)]

    def _infos(self, masks: Array) -> dict[str, Any]:
        if self.render_mode == "human":
            self.render()
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}
