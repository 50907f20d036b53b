"""The games in play. A room joins one session to the tabs that watch it."""

import asyncio
import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from starlette.exceptions import HTTPException

from flipstakes._session import AnySession, Opener, folder
from flipstakes._session.longshot import RaceOpener, TableOpener
from flipstakes._session.othello import Explorer, GameOpener, PracticeOpener, StudyOpener
from flipstakes._support.text import printable
from flipstakes._support.wording import Language, _, cause_of, paragraph, sentence
from flipstakes.web.encoding import encode
from flipstakes.web.names import Names
from flipstakes.web.schema import Place, Update

MAX_ROOMS = 16

_PACE = 0.5
_SECONDS_KEPT = 3  # after its last tab has left, so that a reload finds it as it was
# Versions go on rising after a restart, so a tab can always tell the later of two states.
_versions = count(time.time_ns() // 1000)


def name_of(path: Path) -> str:
    """What the page calls a saved game. A name is looked up, and never makes a path."""
    return printable(path.stem)


def file_named(games: Path, name: str) -> Path:
    files = games.glob("*.json")
    if not (path := next((f for f in files if name_of(f) == name and f.is_file()), None)):
        raise HTTPException(404, _("there is no such saved game"))
    return path


class Room:
    """The session's view. The session thinks only while somebody watches."""

    def __init__(self, session: AnySession) -> None:
        self.session = session
        self.watchers: set[asyncio.Event] = set()
        self.is_closed = False
        self.has_phones = False
        """Phones sleep, and must find their seats again, so it then stays open unwatched."""
        self.last_used = time.monotonic()
        self._loop = asyncio.get_running_loop()
        self._failure = self._title = ""
        self._update: Update | None = None
        self._encoded: dict[Language, bytes] = {}

    def update(self, language: Language) -> bytes:
        """All that the page shows, as JSON."""
        if language not in self._encoded:
            self._encoded[language] = encode(self.current(), language)
        return self._encoded[language]

    def current(self) -> Update:
        if self._update is None:
            problem = self.session.save_error or self._failure
            state = self.session.state()
            state = replace(state, title=self._title or state.title)
            self._update = Update(next(_versions), problem, state)
        return self._update

    def act(self, command: object) -> None:
        self.session.act(command)
        self._changed()

    @contextmanager
    def watched(self) -> Iterator[asyncio.Event]:
        """Yields an event that is set whenever there is something new to show."""
        self.watchers.add(news := asyncio.Event())
        try:
            if len(self.watchers) == 1:
                self.session.attach(self, _PACE)
            yield news
        finally:
            self.watchers.remove(news)
            self.last_used = time.monotonic()
            if not self.watchers:
                self.session.detach()

    def retitle(self, title: str) -> None:
        """Unless it is empty, it takes the place of the session's own."""
        self._title = title
        self._changed()

    def retry_saving(self) -> None:
        if self.session.save_error:
            self.session.retry_saving()
            self._changed()

    def close(self) -> None:
        self.is_closed = True
        self.session.close()
        self._changed()

    def post(self, call: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the server has ended
            self._loop.call_soon_threadsafe(self._run, call)

    def game_changed(self) -> None:
        self._failure = ""
        self._changed()

    def thinking_failed(self, error: Exception) -> None:
        self._failure = sentence(cause_of(error))

    def _run(self, call: Callable[[], None]) -> None:
        call()
        self._changed()

    def _changed(self) -> None:
        self._update, self._encoded = None, {}
        for news in self.watchers:
            news.set()


class Lobby:
    """Opens a saved game when it is asked for, and closes it soon after its last tab."""

    def __init__(self, explorer: Explorer) -> None:
        self.studies, self.practice = StudyOpener(explorer), PracticeOpener(explorer)
        self.openers: dict[str, Opener[Any]] = {
            "othello": GameOpener(),
            "study": self.studies,
            "practice": self.practice,
            "longshot": TableOpener(),
            "race": RaceOpener(),
        }
        """By the name of each kind of game in the page's addresses."""
        self._rooms: dict[tuple[str, str], Room] = {}
        self._is_shut = False
        self._sweep: asyncio.TimerHandle | None = None

    def opener(self, kind: str) -> Opener[Any]:
        if not (opener := self.openers.get(kind)):
            raise HTTPException(404)
        return opener

    def room(self, kind: str, name: str) -> Room:
        if self._is_shut:
            raise HTTPException(503, _("the server is stopping"))
        if not (room := self._rooms.get((kind, name))):
            path = file_named(folder(self.openers[kind].FOLDER), name)
            self._make_space()
            room = self._keep(kind, self.openers[kind].resume(path))
        room.last_used = time.monotonic()
        return room

    def add(self, kind: str, session: AnySession) -> Place:
        """Takes in a new game."""
        self._make_space()
        session.save()
        self._keep(kind, session)
        return Place(kind, name_of(session.file.path))

    def retitle(self, place: Place) -> None:
        """Shows the name that its owner gave a game, if that is open."""
        if room := self._rooms.get((place.kind, place.name)):
            room.retitle(Names().of(place))

    def vacate(self, kind: str, name: str) -> None:
        """Closes a game now, so that its file can be moved."""
        if (kind, name) in self._rooms:
            if (kind, name) not in self._spare():
                raise HTTPException(409, _("that game is still open; close it first"))
            self._close([(kind, name)])

    def shut(self) -> list[str]:
        """Returns a message for each game that could not be saved."""
        self._is_shut = True
        sessions = [room.session for room in self._rooms.values()]
        self._close(list(self._rooms))
        return [session.save_error for session in sessions if session.save_error]

    def _keep(self, kind: str, session: AnySession) -> Room:
        place = Place(kind, name_of(session.file.path))
        room = self._rooms[kind, place.name] = Room(session)
        self.retitle(place)
        self._sweep = self._sweep or asyncio.get_running_loop().call_later(1, self._close_idle)
        return room

    def _spare(self) -> list[tuple[str, str]]:
        """The rooms that nobody watches and whose files are whole, the longest unused first."""
        for room in self._rooms.values():
            room.retry_saving()
        rooms = [(key, room) for key, room in self._rooms.items() if not room.has_phones]
        keys = [key for key, room in rooms if not (room.watchers or room.session.save_error)]
        return sorted(keys, key=lambda key: self._rooms[key].last_used)

    def _make_space(self) -> None:
        if len(self._rooms) < MAX_ROOMS:
            return
        if not (spare := self._spare()):
            full = _("{count} games are open already.", count=MAX_ROOMS)
            for room in self._rooms.values():
                if error := room.session.save_error:
                    raise HTTPException(507, paragraph(full, error))
            raise HTTPException(429, paragraph(full, _("Close a tab first.")))
        self._close(spare[:1])

    def _close_idle(self) -> None:
        due = time.monotonic() - _SECONDS_KEPT
        self._close([key for key in self._spare() if self._rooms[key].last_used < due])
        later = asyncio.get_running_loop().call_later
        self._sweep = later(1, self._close_idle) if self._rooms else None

    def _close(self, keys: list[tuple[str, str]]) -> None:
        for key in keys:
            self._rooms.pop(key).close()
        if keys:
            gc.collect()  # a session and its thinkers refer to each other, and hold engines' tables
