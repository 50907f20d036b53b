"""What the PettingZoo environments share: turns, masks, final rewards and rendering."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from flipstakes._support.arguments import instance, one_of, whole_number
from flipstakes._support.text import shorten
from flipstakes.envs._pictures import Picture

Observation: TypeAlias = dict[str, NDArray[Any]]

RENDER_MODES = ["ansi", "human", "rgb_array"]
NO_GAME = "no game is under way: call reset()"


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None:
        one_of("render_mode", mode, *RENDER_MODES)
    return mode


def rendered(
    game: object, mode: str | None, picture: Callable[[], Picture]
) -> str | Picture | None:
    """The text for `ansi`, which `human` prints."""
    if mode == "rgb_array":
        return picture()
    if mode == "human":
        print(game, end="\n\n")
    return str(game) if mode == "ansi" else None


def checked_seed(seed: int | None) -> int | None:
    return None if seed is None else whole_number("seed", seed, 0, 2**64 - 1)


def known_options(options: dict[str, Any] | None, *known: str) -> dict[str, Any]:
    """Any other only gets a warning, as it may be meant for a wrapper."""
    given = instance("options", options or {}, dict)
    for name in given:
        if name not in (*known, "options"):  # PettingZoo's own test passes the last.
            warnings.warn(f"reset ignores the option {shorten(repr(name))}", stacklevel=2)
    return given


def action_number(action: object, count: int) -> int:
    return whole_number("action", action, 0, count - 1)


class TurnBasedEnv(AECEnv, ABC):  # type: ignore[misc]
    """A game in which one seat acts at a time, and the only rewards come at the end."""

    metadata: ClassVar[dict[str, Any]] = {
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self, agents: list[str], view: spaces.Space[Any], actions: int, render_mode: str | None
    ) -> None:
        super().__init__()
        self.possible_agents = agents
        self.render_mode = checked_render_mode(render_mode)
        self.agents: list[str] = []
        self.agent_selection: str
        self._action_count = actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in agents}
        self.observation_spaces = {
            agent: spaces.Dict(observation=view, action_mask=spaces.Box(0, 1, (actions,), np.int8))
            for agent in agents
        }

    @abstractmethod
    def _begin(self, seed: int | None, options: dict[str, Any] | None) -> None: ...

    @abstractmethod
    def _play(self, action: int) -> None:
        """Raises a `ValueError`, and changes nothing, if the action is illegal."""

    @abstractmethod
    def _seat(self) -> int:
        """Who is to act."""

    @abstractmethod
    def _view(self, seat: int) -> tuple[NDArray[Any], NDArray[np.int8]]:
        """A new observation, and a new mask, which is empty unless that seat is to act."""

    @abstractmethod
    def _results(self) -> list[tuple[float, int]] | None:
        """Each seat's reward and score, once the game is over."""

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._begin(checked_seed(seed), options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._next_turn()

    def step(self, action: int | None) -> None:
        self._check_under_way()
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            self._end_if_seat_has_left()
            return
        self._play(action_number(action, self._action_count))
        if results := self._results():
            for agent, (reward, score) in zip(self.possible_agents, results, strict=True):
                if agent in self.agents:  # One that was truncated has left.
                    self.rewards[agent], self.terminations[agent] = reward, True
                    self.infos[agent] = {"score": score}
            self._accumulate_rewards()
        self._next_turn()

    def last(self, observe: bool = True) -> Any:
        self._check_under_way()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        if not hasattr(self, "agent_selection"):  # a finished game just yields nobody
            raise RuntimeError(NO_GAME)
        return super().agent_iter(max_iter)

    def observe(self, agent: str) -> Observation:
        observation, mask = self._view(self.possible_agents.index(self._known(agent)))
        return {"observation": observation, "action_mask": mask}

    @abstractmethod
    def render(self) -> Any: ...

    def close(self) -> None:
        pass

    def _known(self, agent: str) -> str:
        one_of("agent", agent, *self.possible_agents)
        return agent

    def _check_under_way(self) -> None:
        if not self.agents:
            raise RuntimeError(NO_GAME)

    def _end_if_seat_has_left(self) -> None:
        """The game cannot go on without the seat that is to act, so the others are truncated."""
        if self.agents and self.agent_selection not in self.agents:
            self.truncations = dict.fromkeys(self.agents, True)
            self.agent_selection = self.agents[0]

    def _next_turn(self) -> None:
        self.agent_selection = self.possible_agents[self._seat()]
        self._end_if_seat_has_left()
        if self.render_mode == "human":
            self.render()
