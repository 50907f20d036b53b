"""The players of a Long Shot match: built-in bots, and Python callables."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from flipstakes import __version__
from flipstakes._support.files import naming
from flipstakes._support.text import shorten
from flipstakes.arena.players.clock import MAX_SECONDS
from flipstakes.arena.players.python import PythonPlayer, Script
from flipstakes.arena.players.spec import PlayerSpec
from flipstakes.arena.schedule import derive_seed
from flipstakes.longshot import Bot, Game

_ANY_COUNT = (0, 2**63)  # the bot knows the true range


class LongShotPlayer(Protocol):
    def identify(self) -> dict[str, Any]:
        """The options, versions and checksums that make it this player."""

    def new_game(self, seed: int) -> None: ...

    def choose(self, game: Game) -> object:
        """Its answer, which the referee checks. Raises `Fault` if it fails."""

    def close(self) -> None: ...


def recipe(spec: PlayerSpec, timeout: float, in_process: bool) -> Callable[[], LongShotPlayer]:
    """How any worker makes the player."""
    with naming(f"player {shorten(spec.name)!r}"):
        if spec.builtin is not None:
            Bot(spec.builtin)
            spec.allow(spec.builtin, ("playouts", "time") if spec.builtin == "expert" else ())
            playouts = spec.integer("playouts", *_ANY_COUNT)
            time = spec.number("time", 0.001, MAX_SECONDS)
            make_bot = partial(Bot, spec.builtin, playouts=playouts, time=time)
            make_bot()
            return partial(BotPlayer, make_bot)
        if spec.function is None and "py" not in spec.options:
            raise ValueError(
                "a player is random, greedy, expert or py=FILE.py:FUNCTION; put all the words of "
                'one player inside one pair of quotes, as in "expert playouts=500"'
            )
        spec.allow("a Python player", ("py",))
        return partial(CallablePlayer, Script.of(spec, in_process), timeout)


class BotPlayer:
    def __init__(self, make_bot: Callable[..., Bot]) -> None:
        self._make_bot = make_bot
        self._bot = make_bot()

    def identify(self) -> dict[str, Any]:
        return {"kind": "bot", "bot": str(self._bot), "version": __version__}

    def new_game(self, seed: int) -> None:
        self._bot = self._make_bot(seed=seed)

    def choose(self, game: Game) -> object:
        return self._bot(game)

    def close(self) -> None:
        pass


class CallablePlayer:
    """Shows the callable only copies of the game, each with fresh dice."""

    def __init__(self, script: Script, timeout: float) -> None:
        self._player = PythonPlayer(script, timeout)
        self._timeout = timeout
        self._seed = 0

    def identify(self) -> dict[str, Any]:
        return {"kind": "py", **self._player.identify()}

    def new_game(self, seed: int) -> None:
        self._seed = seed
        self._player.new_game(seed)

    def choose(self, game: Game) -> object:
        self._seed = derive_seed(self._seed, "dice")
        return self._player.ask(game.copy(seed=self._seed), self._timeout)

    def close(self) -> None:
        self._player.close()
