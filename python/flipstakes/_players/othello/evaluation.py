"""Our engine over a user's evaluation function, as a callable that runs where scripts do."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from flipstakes._players.clock import TimeLeft
from flipstakes._players.faults import starting
from flipstakes._players.loaded import LoadedCallable
from flipstakes._players.player import Scored
from flipstakes._players.script import Script
from flipstakes._players.spec import NAMES_CODE, PlayerSpec
from flipstakes.othello import Board, Engine


def given_evaluation(text: str | None) -> Any:
    """What `Engine` takes for `FILE` or `FILE.py:NAME`. The code runs in this process."""
    if text is None or not re.fullmatch(NAMES_CODE, text):
        return text and _weights_path(text)
    script = Script.of(PlayerSpec(text, options={"py": text}), True, "othello")
    with starting(text):
        return LoadedCallable(script.load, {}, script.folder, is_alone=False).function


def searching_script(
    spec: PlayerSpec, in_process: bool, options: dict[str, Any], limits: dict[str, Any]
) -> Script:
    """`options` go to `Engine`, and `limits` to each search."""
    source = replace(spec, options={"py": spec.options["evaluation"]}, function=spec.evaluation)
    script = Script.of(source, in_process, "othello")
    load = partial(_Searching, script.load, options, limits)
    return replace(script, load=load, identity=script.identity | options | limits)


def _weights_path(text: str) -> Path:
    if text.lower().endswith(".py"):
        raise ValueError(f"name the function in it too, as in {text}:evaluate")
    return Path(text).expanduser()


class _Searching:
    def __init__(
        self, load: Callable[[], Any], options: dict[str, Any], limits: dict[str, Any]
    ) -> None:
        self._engine, self._limits = Engine(evaluation=load(), **options), limits

    def new_game(self) -> None:
        self._engine.clear()

    def __call__(self, board: Board, clock: TimeLeft) -> Scored:
        return scored_search(self._engine, board, self._limits, clock)


def scored_search(engine: Engine, board: Board, limits: dict[str, Any], clock: TimeLeft) -> Scored:
    if clock.left is not None:
        limits = {**limits, "clock": max(clock.left, 0.001), "increment": clock.increment}
    result = engine.search(board, **limits)
    return Scored(result.move, result.score if result.exact or engine._is_in_discs else None)
