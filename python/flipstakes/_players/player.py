"""The protocol that every player of either game meets, and the functions that call it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from flipstakes._core import StopToken
from flipstakes._players.clock import Clock, Timing
from flipstakes._players.faults import Fault, starting
from flipstakes._players.monitor import Monitor
from flipstakes._support.files import error_context
from flipstakes._support.process import ChildError
from flipstakes._support.stopwatch import seconds_since
from flipstakes._support.text import shorten

M = TypeVar("M")
M_co = TypeVar("M_co", covariant=True)
P = TypeVar("P")
P_contra = TypeVar("P_contra", contravariant=True)

_NEVER_STOPPED = StopToken()


class Scored(NamedTuple):
    """A player's answer, with what it thinks that the position is worth to it."""

    answer: object
    score: float | None


class Position(Protocol[M_co]):
    """A game in play, as a player is shown it."""

    def checked(self, answer: object) -> M_co:
        """The legal move that a player's answer names. Raises `Fault` if there is none."""

    def for_callable(self, seeds: Iterator[int]) -> object:
        """What a user's function is given. Whatever is hidden from players is drawn anew."""


class Player(Protocol[P_contra]):
    """Any method but `close` may raise `Fault` or `ChildError`. It starts when first needed."""

    def identify(self) -> dict[str, Any]:
        """The options, versions and checksums that make it this player, as JSON values.

        A key that begins with `_` must agree between workers, but is not stored.
        """

    def new_game(self, position: P_contra, seed: int, clock: Clock) -> None:
        """Forgets any earlier game. With fixed limits, `seed` decides all its choices."""

    def choose(self, position: P_contra, clock: Clock, stop: StopToken) -> object:
        """Its answer, which `ask` checks. A player that is able to ends early on `stop`."""

    def attach(self, monitor: Monitor) -> None:
        """Before it starts, gives it somewhere to report."""
        return

    def last_exchange(self) -> tuple[bytes, bytes] | None:
        """For a program, the latest command and what came back."""
        return None

    def close(self) -> None:
        """Ends any process of its own. If it is used again, it starts afresh."""
        return


@dataclass(frozen=True)
class PlayerConfig(Generic[P]):
    """A description that has been checked. It pickles, so any worker can make the player."""

    name: str
    make: Callable[[], Player[P]]
    timing: Timing
    settings: dict[str, Any]
    """The part of the player's identity that its description alone decides."""
    timed_threads: int = 0
    """The cores that it needs if it is limited by time, and otherwise 0."""
    copies: int = 8
    """How many of it a worker may keep, to play that many games side by side."""
    batch_size: int | None = None
    """For a player that is asked for many games at once, the most games."""

    def create(self) -> Player[P]:
        with error_context(f"player {self.name!r}"):
            return self.make()

    def identify(self, player: Player[P]) -> dict[str, Any]:
        """Starts the player. Raises `ValueError`, in the player's own words, if it cannot."""
        with starting(self.name):
            return self.settings | player.identify()


def begin(player: Player[P], position: P, seed: int, clock: Clock) -> None:
    """Begins a game. A player that fails is closed, and `Fault` says how it failed."""
    try:
        player.new_game(position, seed, clock)
    except (Fault, ChildError) as error:
        raise _closed(player, error) from error


def ask(
    player: Player[Any], position: Position[M], clock: Clock, stop: StopToken = _NEVER_STOPPED
) -> tuple[M, float, float | None]:
    """The player's legal move, the seconds that it took, and any score that it reported.

    The seconds come off its clock. A player that fails is closed, and `Fault` says how it failed.
    """
    began = perf_counter()
    try:
        answer = player.choose(position, clock, stop)
        seconds = seconds_since(began)
        if clock.is_running:
            clock.charge(seconds)
        elif clock.is_strict and seconds > clock.patience:
            raise clock.overrun()
        answer, score = answer if type(answer) is Scored else (answer, None)
        return position.checked(answer), seconds, score
    except (Fault, ChildError) as error:
        is_late = error.reason == "hang" and clock.can_forfeit
        raise _closed(player, clock.overrun() if is_late else error) from error


def _closed(player: Player[Any], error: Fault | ChildError) -> Fault:
    detail = error.detail
    if exchange := player.last_exchange():
        sent, received = (_quoted(data) for data in exchange)
        detail += f" (sent {sent}, received {received})"
    player.close()
    return Fault(error.reason, detail)


def _quoted(data: bytes) -> str:
    """The last lines, as those hold the request for a move and its answer."""
    lines = data.decode(errors="backslashreplace").strip().splitlines()[-3:]
    return repr("\n".join(shorten(line, 100) for line in lines)) if lines else "nothing"
