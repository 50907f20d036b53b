"""Lets phones into one game of Long Shot, through a port that is shut until the table opens it."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from flipstakes._session import Record
from flipstakes._session.longshot import PageSession, Phone
from flipstakes._support.wording import Language, _
from flipstakes.web.answers import MAX_COMMAND, answer, as_json, body_of, lobby_of, reader_of
from flipstakes.web.encoding import decode, encode
from flipstakes.web.longshot import queries
from flipstakes.web.rooms import Room
from flipstakes.web.schema import Update
from flipstakes.web.stream import Stream

_SEAT = "/api/seat/mine"
_SHUT = _("The table has closed this game to phones.")
_A_WEEK = 7 * 24 * 3600


class Door(NamedTuple):
    """An open port."""

    addresses: list[str]
    """With its token, the likeliest first."""
    is_on_network: bool
    shut: Callable[[], None]


class Link(Record):
    address: str
    code: list[str]
    """The rows of its QR code, with 1 for a dark module."""


class Invitation(Record):
    links: list[Link]
    is_on_network: bool


class Phones:
    """`open_door` serves some routes and the page, and nothing else, to the network."""

    def __init__(self, open_door: Callable[[list[BaseRoute]], Door]) -> None:
        self._open_door = open_door
        self._door: Door | None = None
        self.room: Room | None = None

    def table_routes(self) -> list[BaseRoute]:
        return [
            Route("/api/longshot/{name}/phones", self._invite, methods=["POST"]),
            Route("/api/longshot/{name}/no-phones", self._dismiss, methods=["POST"]),
        ]

    def shut(self) -> None:
        """The next invitation has another token."""
        self._move_to(None)
        if self._door:
            self._door.shut()
        self._door = None

    async def _invite(self, request: Request) -> Response:
        """Phones at another game come over to this one."""
        import segno

        room = lobby_of(request).room("longshot", request.path_params["name"])
        self._door = door = self._door or self._open_door(self._phone_routes())
        if room is not self.room:
            self._move_to(room)
        links = [
            Link(address, ["".join(map(str, row)) for row in segno.make_qr(address).matrix])
            for address in (f"{each}#/seat/mine" for each in door.addresses)
        ]
        return answer(request, Invitation(links, door.is_on_network))

    async def _dismiss(self, request: Request) -> Response:
        self.shut()
        return answer(request, None)

    def _move_to(self, room: Room | None) -> None:
        before, self.room = self.room, room
        if room:
            _game(room).admit_phones(_game(before) if before else None)
            room.has_phones = True
            room.game_changed()
        if before:
            _game(before).claims, before.has_phones = None, False
            before.game_changed()

    def _phone_routes(self) -> list[BaseRoute]:
        return [
            Route(_SEAT, self._state),
            Route(_SEAT, self._act, methods=["POST"]),
            Route(f"{_SEAT}/events", self._events),
            *queries(_SEAT, lambda request: self._open_room().session),
            Route("/api/{other:path}", _nothing_else, methods=["GET", "POST"]),
        ]

    def _open_room(self) -> Room:
        if not self.room or self.room.is_closed:
            raise HTTPException(404, _SHUT)
        return self.room

    async def _state(self, request: Request) -> Response:
        """The page asks for this first, so it is where a phone gets its secret."""
        room, device = self._open_room(), _device(request) or secrets.token_urlsafe(16)
        response = as_json(_update(room, device, reader_of(request)))
        response.set_cookie(_cookie(request), device, _A_WEEK, httponly=True, samesite="strict")
        return response

    async def _act(self, request: Request) -> Response:
        command = decode(await body_of(request, MAX_COMMAND), Phone.COMMANDS)
        room, language = self._open_room(), reader_of(request)
        if not (device := _device(request)):
            raise HTTPException(403, _("a phone must allow cookies to keep its seat"))
        Phone(_game(room), device).act(command)
        room.game_changed()
        return as_json(_update(room, device, language))

    async def _events(self, request: Request) -> Response:
        return _PhoneStream(self, self._open_room(), request)


class _PhoneStream(Stream):
    def __init__(self, phones: Phones, room: Room, request: Request) -> None:
        self._phones, self._device = phones, _device(request)
        super().__init__(room, f"phone {self._device}", reader_of(request))

    def _event(self) -> bytes:
        return b"data: %s\n\n" % _update(self._room, self._device, self._language)

    def _is_over(self) -> bool:
        return self._room.is_closed or self._phones.room is not self._room

    def _last_event(self) -> bytes:
        if self._room.is_closed or not self._phones.room:
            return f"event: stopped\ndata: {_SHUT.worded(self._language)}\n\n".encode()
        return b""


def _game(room: Room) -> PageSession:
    assert isinstance(room.session, PageSession)
    return room.session


def _update(room: Room, device: str, language: Language) -> bytes:
    table = room.current()
    return encode(
        Update(table.version, table.problem, Phone(_game(room), device).state()), language
    )


def _cookie(request: Request) -> str:
    return f"flipstakes-phone-{request.url.port}"


def _device(request: Request) -> str:
    return request.cookies.get(_cookie(request), "")[:64]


async def _nothing_else(request: Request) -> Response:
    raise HTTPException(403, _("This address leads only to a seat. Scan the table's code again."))
