"""Judges one decision as a review does."""

from flipstakes._core import longshot as _core
from flipstakes.longshot._game import Game
from flipstakes.longshot._records import Decision


def last_decision(game: Game, *, time: float, seed: int) -> Decision | None:
    """The latest step of the history. None if it left no choice."""
    reviewer = _core.Reviewer(game._native, None, time, seed)
    judged = reviewer.judge(len(game.history) - 1, len(game.rolls))
    return judged[1] if judged and isinstance(judged[1], Decision) else None
