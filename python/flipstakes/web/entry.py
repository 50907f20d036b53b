"""Who may enter: the checks that every request passes, and the headers of every answer."""

import re
from collections.abc import Iterable
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from flipstakes._support.wording import Phrase, _
from flipstakes.web.language import wished_by

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d+)?")


class Entry:
    """`names` are what this machine may be called. With a `token`, every request needs it."""

    def __init__(self, app: ASGIApp, names: Iterable[str], token: str | None, port: int) -> None:
        self._app, self._token = app, token
        self._names = {name.lower() for name in names}
        self._cookie = f"flipstakes-{port}"  # browsers share cookies between a host's ports

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        refusal = self._refusal(request)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                (headers := MutableHeaders(scope=message)).update(_HEADERS)
                if not refusal and self._is_token(request.query_params.get("token")):
                    cookie = f"{self._cookie}={self._token}; Path=/; HttpOnly; SameSite=Lax"
                    headers["Set-Cookie"] = f"{cookie}; Max-Age=604800"
            await send(message)

        app = PlainTextResponse(refusal.worded(wished_by(request)), 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Phrase | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        # Another site can point its own name at this machine, and then counts as our origin.
        if not (found := _HOST.fullmatch(host)) or (found[1] or found[2]) not in self._names:
            return _("That Host is not a name of this machine. Open the address that was printed.")
        # A link or an image sends no Origin, but browsers still say where it comes from.
        is_link = request.scope["path"] == "/" and request.method == "GET"
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
        if is_foreign or headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return _("Requests from another Origin are refused.")
        given = (request.query_params.get("token"), request.cookies.get(self._cookie))
        if self._token and not any(map(self._is_token, given)):
            return _("The token is missing or old. Open the whole address that was printed.")
        return None

    def _is_token(self, given: str | None) -> bool:
        if not (given and self._token):
            return False
        return compare_digest(given.encode(errors="replace"), self._token.encode())
