"""The games in play. A room joins one session to the tabs that watch it."""

import asyncio
import gc
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

import msgspec
from starlette.exceptions import HTTPException

from flipstakes._session import BaseSession, SaveFile, folder
from flipstakes._session.othello import Explorer
from flipstakes.web.kinds import KINDS, Kind

MAX_ROOMS = 16
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
"""A saved game is known by the stem of its file, which can lead to no other folder."""

_PACE = 0.5
_SECONDS_KEPT = 3  # after its last tab has left, so that a reload finds it as it was
# Versions go on rising after a restart, so a tab can always tell the later of two states.
_versions = count(time.time_ns() // 1000)


class Room:
    """The session's view. The session thinks only while somebody watches."""

    def __init__(self, kind: Kind, session: BaseSession) -> None:
        self.kind, self.session = kind, session
        self.watchers: set[asyncio.Event] = set()
        self.is_closed = False
        self.last_used = time.monotonic()
        self._loop = asyncio.get_running_loop()
        self._failure = ""
        self._state: bytes | None = None

    def state(self) -> bytes:
        """All that the page shows, as JSON."""
        if self._state is None:
            problem = self.session.file.error or self._failure
            common = {"version": next(_versions), "problem": problem}
            self._state = msgspec.json.encode(self.kind.state(self.session) | common)
        return self._state

    def act(self, command: list[Any]) -> None:
        self.kind.act(self.session, command)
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
        self._failure = str(error) or type(error).__name__

    def _run(self, call: Callable[[], None]) -> None:
        call()
        self._changed()

    def _changed(self) -> None:
        self._state = None
        for news in self.watchers:
            news.set()


class Lobby:
    """Opens a saved game when it is asked for, and closes it soon after its last tab."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self._rooms: dict[tuple[str, str], Room] = {}
        self._is_shut = False
        self._sweep: asyncio.TimerHandle | None = None

    def room(self, kind: str, name: str) -> Room:
        if self._is_shut:
            raise HTTPException(503, "the server is stopping")
        if not (room := self._rooms.get((kind, name))):
            path = folder(KINDS[kind].FOLDER) / f"{name}.json"
            if not NAME.fullmatch(name) or not path.is_file():
                raise HTTPException(404, "there is no such saved game")
            self._make_space()
            file = SaveFile.existing(KINDS[kind].FOLDER, path)
            try:
                room = self._keep(kind, KINDS[kind].resume(file, self.explorer))
            except BaseException:
                file.close()
                raise
        room.last_used = time.monotonic()
        return room

    def add(self, kind: str, session: BaseSession) -> dict[str, str]:
        """Takes in a new game, and returns where the page finds it."""
        self._make_space()
        session.save()
        self._keep(kind, session)
        return {"kind": kind, "name": session.file.path.stem}

    def shut(self) -> None:
        self._is_shut = True
        self._close(list(self._rooms))

    def _keep(self, kind: str, session: BaseSession) -> Room:
        room = self._rooms[kind, session.file.path.stem] = Room(KINDS[kind], session)
        self._sweep = self._sweep or asyncio.get_running_loop().call_later(1, self._close_idle)
        return room

    def _unwatched(self) -> list[tuple[str, str]]:
        """The longest unused first."""
        keys = [key for key, room in self._rooms.items() if not room.watchers]
        return sorted(keys, key=lambda key: self._rooms[key].last_used)

    def _make_space(self) -> None:
        if len(self._rooms) >= MAX_ROOMS:
            if not (unwatched := self._unwatched()):
                raise HTTPException(429, f"{MAX_ROOMS} games are open already; close a tab first")
            self._close(unwatched[:1])

    def _close_idle(self) -> None:
        """A game that could not be saved stays, as its file is not yet the whole of it."""
        due = time.monotonic() - _SECONDS_KEPT
        idle = [key for key in self._unwatched() if self._rooms[key].last_used < due]
        self._close([key for key in idle if not self._rooms[key].session.file.error])
        later = asyncio.get_running_loop().call_later
        self._sweep = later(1, self._close_idle) if self._rooms else None

    def _close(self, keys: list[tuple[str, str]]) -> None:
        for key in keys:
            self._rooms.pop(key).close()
        if keys:
            gc.collect()  # a session and its workers refer to each other, and hold engines' tables
