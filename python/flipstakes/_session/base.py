"""What the sessions of both games share: their view, their file, and the computer's turns."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic, Protocol, TypeAlias, TypeVar

from flipstakes._core import StopToken
from flipstakes._players import parse_player
from flipstakes._session.autosave import SaveFile
from flipstakes._session.background import Job, Thinker
from flipstakes._session.schema import Command, Record
from flipstakes._support.text import shorten
from flipstakes._support.wording import _, joined

StateT = TypeVar("StateT", bound=Record)
CommandT = TypeVar("CommandT", bound=Command)
StepT = TypeVar("StepT")

YOU = _("You")


class View(Protocol):
    """Whatever shows a session. Only `post` is called from other threads."""

    def post(self, call: Callable[[], None]) -> None:
        """Makes the call in the view's own thread, and then shows the session anew."""

    def game_changed(self) -> None:
        """A step was played or taken back, or another game began."""

    def thinking_failed(self, error: Exception) -> None:
        """A computer player or an analysis failed. The computer's turns are now paused."""


class BaseSession(ABC, Generic[StateT, CommandT]):
    """Whatever a view shows. It belongs to one thread, and is saved after every change."""

    COMMANDS: ClassVar[Any]
    """The union of the commands that it takes, for a view that must decode them."""

    def __init__(self, file: SaveFile) -> None:
        self.file = file
        self._earlier_files: list[SaveFile] = []
        """Those of games that it has left, and could not yet write."""
        self._view: View | None = None
        self._pace = 0.0
        self._thinkers: list[Thinker] = []
        self._analyst = self._new_thinker()

    @abstractmethod
    def state(self) -> StateT:
        """All that a view shows."""

    @abstractmethod
    def act(self, command: CommandT) -> None:
        """A `ValueError` says why the command is not allowed, and nothing has then changed."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The fields of its file."""

    @abstractmethod
    def _restart_analysis(self) -> None:
        """Drops what was known of the last position, and starts what this one calls for."""

    def attach(self, view: View, pace: float) -> None:
        """`pace` is the least time that a computer's step takes."""
        self._view, self._pace = view, pace
        self._proceed()

    def detach(self) -> None:
        self._view = None
        for thinker in self._thinkers:
            thinker.close()

    def save(self) -> None:
        self.file.write(self.to_dict())

    @property
    def save_error(self) -> str:
        """Why something is not yet saved. After `close`, it also says where a copy is."""
        return joined((f.error for f in (*self._earlier_files, self.file) if f.error), "\n")

    def retry_saving(self) -> None:
        earlier, self._earlier_files = self._earlier_files, []
        for file in earlier:
            self._leave(file)
        self.file.retry()

    def close(self) -> None:
        """Ends all thinking, and every process that the players started."""
        self.detach()
        for file in (*self._earlier_files, self.file):
            file.close()

    def _leave(self, file: SaveFile) -> None:
        file.retry()
        if file.error:
            self._earlier_files.append(file)
        else:
            file.close()

    def _new_thinker(self) -> Thinker:
        self._thinkers.append(thinker := Thinker(self._post, self._fail))
        return thinker

    def _save_and_proceed(self) -> None:
        self.save()
        self._proceed()

    def _proceed(self) -> None:
        self._restart_analysis()
        if self._view:
            self._view.game_changed()

    def _post(self, call: Callable[[], None]) -> None:
        if view := self._view:
            view.post(call)

    def _fail(self, error: Exception) -> None:
        if self._view:
            self._view.thinking_failed(error)


AnySession: TypeAlias = BaseSession[Any, Any]


class UndoableSession(BaseSession[StateT, CommandT]):
    """A game whose steps can be taken back and played again. Undo never costs a finished game."""

    def __init__(self, file: SaveFile) -> None:
        super().__init__(file)
        self._finished: dict[str, Any] | None = None
        """The fields of the finished game that undo has stepped back from."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    def save(self) -> None:
        """The file of a finished game stays whole for as long as redo can reach its end."""
        if self._finished and self.is_over:
            self._finished = None
        self.file.write(self._finished or self.to_dict())

    def _before_undo(self) -> None:
        if self.is_over:
            self._finished = self.to_dict()

    def _before_branching(self) -> None:
        """Play leaves the line that redo would follow, so a finished game gets a copy."""
        if self._finished:
            (copy := SaveFile(self.file.game)).write(self._finished)
            self._leave(copy)
        self._finished = None

    def _begin_file(self) -> None:
        self._leave(self.file)
        self.file, self._finished = SaveFile(self.file.game), None


class Session(UndoableSession[StateT, CommandT], Generic[StateT, CommandT, StepT]):
    """A game with players.

    While a view is attached, computers move by themselves. Otherwise, call `play_computer`.
    """

    def __init__(self, file: SaveFile) -> None:
        super().__init__(file)
        self.is_paused = False
        self._mover = self._new_thinker()

    @property
    @abstractmethod
    def waits_for_computer(self) -> bool: ...

    @abstractmethod
    def think_now(self) -> None:
        """Without a view: waits for the odds, hint, advice or review that is due."""

    @property
    @abstractmethod
    def _mover_name(self) -> str: ...

    @abstractmethod
    def _play(self, step: StepT) -> None:
        """Plays for the side to move. A `ValueError` says why a step is not allowed."""

    @abstractmethod
    def _computer_turn(self) -> Callable[[StopToken], StepT]:
        """A call that gives the computer's step in the present position, from any one thread."""

    def play_computer(self) -> None:
        """Waits for the computer's step. A player that fails raises `RuntimeError`."""
        self._play(self._computer_turn()(StopToken()))

    def _require_person(self) -> None:
        if self.is_over:
            raise ValueError(_("the game is over"))
        if self.waits_for_computer:
            raise ValueError(_("it is the turn of {name}", name=self._mover_name))

    def _toggle_pause(self) -> None:
        self.is_paused = not self.is_paused
        self._proceed()

    def _proceed(self) -> None:
        self._mover.cancel()
        super()._proceed()
        if self._view and self.waits_for_computer and not self.is_paused:
            choose, due = self._computer_turn(), time.monotonic() + self._pace

            def think(job: Job) -> StepT:
                step = choose(job.stop)
                job.wait(due - time.monotonic())
                return step

            self._mover.start(think, self._play)

    def _fail(self, error: Exception) -> None:
        self.is_paused = self.waits_for_computer
        super()._fail(error)


def refuse_program(player: str, remedy: str) -> None:
    """A file may come from anyone, so it never starts a program or runs a script by itself."""
    if parse_player(player).runs_code:
        raise ValueError(f"the player {shorten(player, 200)!r} runs a program; {remedy}")
