"""Sends a room's states to one tab, as server-sent events."""

import asyncio
from collections import Counter
from contextlib import suppress

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from flipstakes._support.wording import Language
from flipstakes.web.rooms import Room

# A browser opens six connections to a server, for all its tabs together. Were each a stream, no
# move could be sent. So further tabs get one state at a time, and ask again by themselves.
_MOST_STREAMS = 4
_SECONDS_TO_ASK_AGAIN = 1.5
_SECONDS_BETWEEN_STATES = 0.05
_SECONDS_BETWEEN_PINGS = 15

_streams: Counter[str] = Counter()


class Stream(Response):
    def __init__(self, room: Room, client: str, language: Language) -> None:
        super().__init__()
        self._room, self._client, self._language = room, client, language

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(data: bytes, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": data, "more_body": more})

        headers = [(b"content-type", b"text/event-stream")]
        with self._room.watched() as news:
            first = self._event()
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            if _streams[self._client] >= _MOST_STREAMS:
                await write(first, more=False)
                await asyncio.sleep(_SECONDS_TO_ASK_AGAIN)  # it counts as watching meanwhile
                return
            _streams[self._client] += 1
            left = asyncio.create_task(_until_gone(receive, news))
            try:
                await write(first)
                while not (left.done() or self._is_over()):
                    with suppress(TimeoutError):
                        await asyncio.wait_for(news.wait(), _SECONDS_BETWEEN_PINGS)
                    is_news = news.is_set()
                    news.clear()
                    await write(self._event() if is_news else b":\n\n")
                    await asyncio.wait([left], timeout=_SECONDS_BETWEEN_STATES)
                await write(self._last_event(), more=False)
            finally:
                left.cancel()
                _streams[self._client] -= 1

    def _event(self) -> bytes:
        return b"data: %s\n\n" % self._room.update(self._language)

    def _is_over(self) -> bool:
        return self._room.is_closed

    def _last_event(self) -> bytes:
        """Its data may say why. Without this event, the page connects again."""
        return b"event: stopped\ndata:\n\n"


async def _until_gone(receive: Receive, news: asyncio.Event) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    news.set()
