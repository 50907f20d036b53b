"""What a game gives the runner: a description of the match, and a way to make its referee."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flipstakes.arena.referee import Referee


@dataclass(frozen=True)
class Contest:
    game: str
    names: list[str]
    table_size: int
    """2, for a match of pairings; or the number of players, who then all sit at one table."""
    score_label: str
    settings: dict[str, Any]
    """JSON values that must be the same for a match to resume."""
    opening: Callable[[int], str]
    """The opening of each deal, from 0. It is called only in the runner's process."""
    referee: Callable[..., Referee[Any]]
    """It takes `log=`. It is pickled and sent to each worker, so keep it small."""
    timed_threads: int = 0
    """If the time that a player gets decides its play, the most threads that a player has."""
    openings: int | None = None
    """How many deals there are before they come round again, if they do."""
    batch_size: int | None = None
    """Where games are played side by side, how many make a batch, whoever plays it."""
