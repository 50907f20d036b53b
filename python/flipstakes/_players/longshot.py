"""The players of Long Shot: built-in bots, and Python callables."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from flipstakes._core import LONGSHOT_BUILD, StopToken, __version__
from flipstakes._players.callables import CallablePlayer
from flipstakes._players.clock import Clock, Timing
from flipstakes._players.faults import Fault
from flipstakes._players.player import Player, PlayerConfig
from flipstakes._players.script import OPTIONS, Script
from flipstakes._players.spec import PlayerSpec, parse_player
from flipstakes._support.files import error_context
from flipstakes._support.text import shorten
from flipstakes.longshot import Action, Bot, Game
from flipstakes.longshot._internal import DEFAULT_PLAYOUTS, PERSON, Participant

BOTS = ("random", "greedy", "steady", "expert", "master")


class LongShotPosition(NamedTuple):
    game: Game

    def __str__(self) -> str:
        return f"step {len(self.game.history) + 1}, after {'; '.join(self.game.history[-2:])}"

    def checked(self, answer: object) -> Action:
        if not isinstance(answer, Action | str):
            raise Fault("illegal", f"returned {shorten(repr(answer))}, which is not an action")
        try:
            self.game.describe(action := Action(answer))
        except ValueError as error:
            raise Fault("illegal", f"chose wrongly: {error}") from None
        return action

    def for_callable(self, seeds: Iterator[int]) -> Game:
        """A copy with fresh dice, so that no callable can look ahead."""
        return self.game.copy(seed=next(seeds))


def configure(spec: PlayerSpec, timing: Timing, in_process: bool) -> PlayerConfig[LongShotPosition]:
    with error_context(f"player {shorten(spec.name)!r}"):
        if spec.builtin is not None:
            Bot(spec.builtin)
            searches = spec.builtin in DEFAULT_PLAYOUTS
            spec.allow(spec.builtin, ("playouts", "time") if searches else ())
            playouts = spec.integer("playouts")
            time = spec.seconds("time")
            make_bot = partial(Bot, spec.builtin, playouts=playouts, time=time)
            make_bot()
            if time is not None:  # As in Othello, a player's own time stands in for the timeout.
                timing = replace(timing, is_strict=False)
            return PlayerConfig(
                spec.name,
                partial(BotPlayer, make_bot),
                timing,
                {"kind": "bot"},
                int(time is not None),
            )
        if spec.function is None and "py" not in spec.options:
            raise ValueError(
                f"a player is {', '.join(BOTS)} or py=FILE.py:FUNCTION; put all the words of "
                'one player inside one pair of quotes, as in "expert playouts=500"'
            )
        if getattr(spec.function, "_is_batched", False):
            raise ValueError("a batched player plays only Othello")
        spec.allow("a Python player", OPTIONS)
        make = partial(CallablePlayer, Script.of(spec, in_process, "longshot"), timing.timeout)
        return PlayerConfig(spec.name, make, timing, {"kind": "py"})


def assumed_bots(seats: Sequence[Participant]) -> list[Bot]:
    """How a forecast takes each to play. A Python player is as unknown as a person."""

    def assumed(text: str | None) -> Bot:
        if text is None or (spec := parse_player(text)).builtin is None:
            return Bot(PERSON, seed=0)
        return Bot(
            spec.builtin, playouts=spec.integer("playouts"), time=spec.seconds("time"), seed=0
        )

    return [assumed(seat.bot) for seat in seats]


class BotPlayer(Player[LongShotPosition]):
    def __init__(self, make_bot: Callable[..., Bot]) -> None:
        self._make_bot = make_bot
        self._bot = make_bot()

    def identify(self) -> dict[str, Any]:
        return {"bot": str(self._bot), "version": __version__, "build": LONGSHOT_BUILD}

    def new_game(self, position: LongShotPosition, seed: int, clock: Clock) -> None:
        self._bot = self._make_bot(seed=seed)

    def choose(self, position: LongShotPosition, clock: Clock, stop: StopToken) -> Action:
        return clock.run(stop, partial(self._bot, position.game))
