"""Opens the port, and runs the application on it until Ctrl-C."""

import errno
import gc
import ipaddress
import secrets
import socket
from collections.abc import Callable, Iterable

import uvicorn

from flipstakes._session.othello import Explorer
from flipstakes.othello import Game
from flipstakes.web.entry import Entry
from flipstakes.web.rooms import Lobby
from flipstakes.web.routes import application

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_MOST_CONNECTIONS = 200
_SECONDS_TO_END = 2


def serve(
    games: Iterable[Game],
    host: str,
    port: int,
    on_ready: Callable[[str], None],
    on_unsaved: Callable[[str], None],
) -> None:
    """`games` are the explorer's. `on_ready` gets the address to open, with any token.

    At the end, `on_unsaved` gets each line about the games that could not be saved.
    """
    with _listen(host, port) as listener:
        lobby = Lobby(Explorer(games))
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        own = _own_addresses() if address.is_unspecified else [bound]
        names, token = [*_LOOPBACK_NAMES, *own, host], None
        if not address.is_loopback:
            names += [socket.gethostname(), f"{socket.gethostname()}.local"]
            token = secrets.token_urlsafe(16)
        config = uvicorn.Config(
            Entry(application(lobby), names, token, port),
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=_SECONDS_TO_END,
        )
        shown = f"[{own[0]}]" if ":" in own[0] else own[0]
        gc.freeze()  # so that collecting a closed game never walks through the explorer's games
        on_ready(f"http://{shown}:{port}/" + (f"?token={token}" if token else ""))
        _Server(config, lobby, on_unsaved).run([listener])


class _Server(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, lobby: Lobby, on_unsaved: Callable[[str], None]
    ) -> None:
        super().__init__(config)
        self._lobby, self._on_unsaved = lobby, on_unsaved

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for every response to end, and a stream ends only with its room."""
        for line in "\n".join(self._lobby.shut()).splitlines():
            self._on_unsaved(line)
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise OSError(
                f"port {port} is in use; quit what is using it, or choose another with --port"
            ) from None
        if error.errno == errno.EACCES:
            raise OSError(f"port {port} is not allowed; choose another with --port") from None
        raise ValueError(f"--host: {host!r} is not an address of this machine") from None
    except (TypeError, UnicodeError):
        raise ValueError(f"--host: {host!r} is not an address") from None
    # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _own_addresses() -> list[str]:
    """This machine's addresses. The first is the likeliest to be on the home network."""
    import psutil

    states = psutil.net_if_stats()
    found = [
        each.address.partition("%")[0]
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family in (socket.AF_INET, socket.AF_INET6) and name in states and states[name].isup
    ]

    def rank(text: str) -> tuple[bool, ...]:
        is_local = (address := ipaddress.ip_address(text)).is_loopback or address.is_link_local
        return address.version == 6, is_local, not text.startswith("192.168.")

    return sorted(found, key=rank) or ["127.0.0.1"]
